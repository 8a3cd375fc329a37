/** Every reason for a refusal. The codes are stable, and whoever shows one adds the advice. */
export type RefusalCode =
  | 'file_too_large'
  | 'too_many_pixels'
  | 'video_too_long'
  | 'too_complex'
  | 'unsupported_type'
  | 'unsupported_audio'
  | 'unsupported_container'
  | 'unsupported_codec'
  | 'forbidden_type'
  | 'metadata_forbidden'
  | 'unexpected_structure'
  | 'moov_not_first'
  | 'truncated_file'
  | 'malformed_file'
  /** A document holds a location. Its owner may keep it. */
  | 'location_found'
  /** A document holds metadata that cannot go without spoiling it. Its owner may send it as it is. */
  | 'cannot_clean';

/** A named part of a file, such as `JPEG segment APP1`, and the byte at which it starts. */
export interface Place {
  element: string;
  offset: number;
}

/** One reason why a file is not accepted. */
export interface Refusal extends Partial<Place> {
  code: RefusalCode;
  /** What is wrong, and where. Printable ASCII, whatever the file holds. */
  message: string;
  /** The program that would have cured it. */
  needs?: 'ffmpeg';
}

export type Report = (refusal: Refusal) => void;

/** Names come from the file, so they are escaped before they reach a header or a terminal. */
function printable(text: string): string {
  return text.replace(/[^ -~]/g, (raw) => `\\x${raw.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** `problem` is a sentence without its full stop. */
export function refusal(code: RefusalCode, problem: string): Refusal {
  return { code, message: `${printable(problem)}.` };
}

export function refusalAt(code: RefusalCode, { element, offset }: Place, problem: string): Refusal {
  const { message } = refusal(code, `The ${element} at byte ${offset} ${problem}`);
  return { code, message, element: printable(element), offset };
}

export const metadata = (place: Place): Refusal =>
  refusalAt('metadata_forbidden', place, 'can hold metadata');
export const unexpected = (place: Place, problem: string): Refusal =>
  refusalAt('unexpected_structure', place, problem);
export const misplaced = (place: Place): Refusal => unexpected(place, 'does not belong there');
export const repeated = (place: Place): Refusal => unexpected(place, 'is repeated');
export const malformed = (place: Place, problem: string): Refusal =>
  refusalAt('malformed_file', place, problem);
export const truncated = (place: Place): Refusal =>
  refusalAt('truncated_file', place, 'is cut short');
export const trailingData = (offset: number): Refusal =>
  refusalAt('metadata_forbidden', { element: 'data', offset }, 'follows the end of the picture');

/** Reports an element that is not exactly as long as its fields, and says whether it was. */
export function checkLength(
  place: Place,
  actual: number,
  expected: number,
  report: Report,
): boolean {
  if (actual > expected)
    report(unexpected(place, `is ${actual - expected} bytes longer than its fields`));
  if (actual < expected) report(malformed(place, 'is shorter than its fields'));
  return actual === expected;
}

/** Thrown when a file cannot be read any further. `validate` and `clean` turn it into their answer. */
export class Unreadable extends Error {
  readonly refusal: Refusal;

  constructor(reason: Refusal) {
    super(reason.message);
    this.refusal = reason;
  }
}

export function throwRefusal(reason: Refusal | undefined): void {
  if (reason) throw new Unreadable(reason);
}
