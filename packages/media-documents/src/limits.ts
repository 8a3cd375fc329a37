import { refusal, Unreadable } from '@buzz/media-validation/format';

export const MIB = 1024 * 1024;

/** docs/documents.md states these. */
export const LIMITS = {
  /** In one archive. */
  members: 100_000,
  /** Files within files. A tar.gz counts as two. */
  depth: 10,
  /** A file may unfold to this much, and to `ratio` times its own size on top. */
  freeBytes: 64 * MIB,
  ratio: 200,
  unfoldedBytes: 16 * 1024 * MIB,
  /** The same for work. A step is one XML tag or attribute, or one PDF word. */
  freeSteps: 400_000,
  stepsPerByte: 20,
  /** A PDF, an SVG or an XML part is read whole. */
  wholeBytes: 512 * MIB,
  pdfObjects: 1_000_000,
  /** In one PDF object. */
  pdfValues: 1_000_000,
  pdfObjectBytes: 32 * MIB,
  /** Of XML elements, and of PDF arrays and dictionaries. */
  nesting: 1000,
  xmlAttributes: 10_000,
  xmlEdits: 2_000_000,
} as const;

/** `subject` is a noun without its article, and `limit` a figure with its unit. */
export const pastLimit = (subject: string, limit: string): Unreadable =>
  new Unreadable(refusal('too_complex', `The ${subject} is past the limit of ${limit}`));

export const damaged = (problem: string): Unreadable =>
  new Unreadable(refusal('malformed_file', problem));

export const cannotClean = (problem: string): Unreadable =>
  new Unreadable(refusal('cannot_clean', problem));

export const signed = (noun: string): Unreadable =>
  cannotClean(`The ${noun} is signed, and cleaning would break the signature`);

export const allowanceFor = (size: number): number =>
  Math.min(LIMITS.freeBytes + LIMITS.ratio * size, LIMITS.unfoldedBytes);

export const unfoldsTooFar = (): Unreadable =>
  pastLimit(
    'unpacked content',
    `${LIMITS.freeBytes / MIB} MiB plus ${LIMITS.ratio} times the packed size, or ${LIMITS.unfoldedBytes / 1024 / MIB} GiB`,
  );

const HELD_BYTES = 96 * MIB;
/** Content that is too large to hold is unpacked again for each pass over it. */
const MAX_PASSES = 16;

/** The work and the memory that a file, with all that is inside it, may take. */
export class Budget {
  #left: number;
  #leftToRepeat: number;
  #stepsLeft: number;
  #leftToHold = HELD_BYTES;

  constructor(fileSize: number) {
    this.#left = allowanceFor(fileSize);
    this.#leftToRepeat = MAX_PASSES * this.#left;
    this.#stepsLeft = LIMITS.freeSteps + LIMITS.stepsPerByte * fileSize;
  }

  spend(bytes: number): void {
    this.#left -= bytes;
    if (this.#left < 0) throw unfoldsTooFar();
  }

  spendAgain(bytes: number): void {
    this.#leftToRepeat -= bytes;
    if (this.#leftToRepeat < 0) throw unfoldsTooFar();
  }

  step(count = 1): void {
    this.#stepsLeft -= count;
    if (this.#stepsLeft < 0) throw pastLimit('file', 'elements for a file of its size');
  }

  /** Whether this much more of the result may stay in memory. */
  hold(bytes: number): boolean {
    if (bytes > this.#leftToHold) return false;
    this.#leftToHold -= bytes;
    return true;
  }

  /** Reading the result repeats work that has been paid for, and must not fail. */
  settle(): void {
    this.#left = this.#leftToRepeat = this.#stepsLeft = Infinity;
  }
}
