const CLEAN = 'Upload it with buzz-media or to PUT /media, which clean it first.';
const RESAVE = 'Open the file in an editor, and save a new copy.';
const CONVERT = 'Convert it to JPEG, PNG, GIF or WebP, or to MP4 with H.264 and AAC.';
const CONVERT_VIDEO = `${CONVERT} buzz-media and PUT /media do so for most videos.`;
const DAMAGED = 'The file is damaged: copy or export it again.';

/** Every reason for a refusal, with what to do about it. The codes are stable. */
const ADVICE = {
  file_too_large: 'Make it smaller.',
  too_many_pixels: 'Scale it down, or upload it with buzz-media or to PUT /media, which do.',
  video_too_long: 'Trim it.',
  too_complex: RESAVE,
  unsupported_type: `${CONVERT} buzz-media and PUT /media do so for HEIC and AVIF photos.`,
  unsupported_audio:
    'Audio cannot be checked for metadata: share it as a video or in a ZIP archive.',
  unsupported_container: CONVERT_VIDEO,
  unsupported_codec: CONVERT_VIDEO,
  forbidden_type: 'It could run as code: put it in a ZIP archive to share it.',
  metadata_forbidden: CLEAN,
  unexpected_structure: CLEAN,
  moov_not_first: CLEAN,
  truncated_file: DAMAGED,
  malformed_file: DAMAGED,
} as const;

export type RefusalCode = keyof typeof ADVICE;

/** For the codes whose usual advice is to clean the file. */
const ADVICE_AFTER_CLEANING: Partial<Record<RefusalCode, string>> = {
  too_many_pixels: 'Scale it down.',
  unsupported_type: CONVERT,
  unsupported_container: CONVERT,
  unsupported_codec: CONVERT,
  metadata_forbidden: RESAVE,
  unexpected_structure: RESAVE,
  moov_not_first: RESAVE,
};

/** A named part of a file, such as `JPEG segment APP1`, and the byte at which it starts. */
export interface Place {
  element: string;
  offset: number;
}

export interface Refusal extends Partial<Place> {
  code: RefusalCode;
  /** What is wrong, where, and what to do. Printable ASCII, whatever the file holds. */
  message: string;
}

export type Report = (refusal: Refusal) => void;

/** Names come from the file, so they are escaped before they reach a header or a terminal. */
function printable(text: string): string {
  return text.replace(/[^ -~]/g, (raw) => `\\x${raw.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

export function refusal(code: RefusalCode, problem: string): Refusal {
  return { code, message: `${printable(problem)}. ${ADVICE[code]}` };
}

export function refusalAt(code: RefusalCode, { element, offset }: Place, problem: string): Refusal {
  const { message } = refusal(code, `The ${element} at byte ${offset} ${problem}`);
  return { code, message, element: printable(element), offset };
}

/** The same refusal for someone who has already tried to clean the file. */
export function afterCleaning(reason: Refusal): Refusal {
  const advice = ADVICE_AFTER_CLEANING[reason.code];
  return advice
    ? { ...reason, message: reason.message.replace(ADVICE[reason.code], advice) }
    : reason;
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

/** Thrown when a file cannot be read any further. It never leaves this package. */
export class Unreadable extends Error {
  readonly refusal: Refusal;

  constructor(reason: Refusal) {
    super(reason.message);
    this.refusal = reason;
  }
}
