import { Unreadable, type Refusal, type Report } from './refusal.ts';

/** In pixels. */
export interface Dimensions {
  width: number;
  height: number;
}

/** What a file is, by its bytes. */
export interface FileType {
  mimeType: string;
  /** One to eight letters or digits. */
  ext: string;
}

/** The dimensions are as displayed, after rotation. */
export interface AcceptedImage extends FileType, Dimensions {
  kind: 'image';
}

/** The dimensions are as displayed, after rotation. */
export interface AcceptedVideo extends FileType, Dimensions {
  kind: 'video';
  durationSecs: number;
}

/** Sound without a picture. */
export interface AcceptedAudio extends FileType {
  kind: 'audio';
  durationSecs: number;
}

/** A file that is served as a download. */
export interface AcceptedAttachment extends FileType {
  kind: 'attachment';
}

/** What is known of a file that has passed. */
export type AcceptedFile = AcceptedImage | AcceptedVideo | AcceptedAudio | AcceptedAttachment;

/** The file, or every reason to refuse it. */
export type Verdict<File = AcceptedFile> =
  | { ok: true; file: File }
  | { ok: false; refusals: [Refusal, ...Refusal[]] };

const MAX_REFUSALS = 100;

export const refused = (reason: Refusal): Verdict<never> => ({ ok: false, refusals: [reason] });

/** Gathers the reasons against one file, so that a person can fix all of them at once. */
export class Findings {
  readonly #refusals: Refusal[] = [];

  readonly report: Report = (reason) => {
    if (this.#refusals.length === MAX_REFUSALS - 1) throw new Unreadable(reason);
    this.#refusals.push(reason);
  };

  conclude<File>(file: File): Verdict<File> {
    const [first, ...rest] = this.#refusals;
    return first ? { ok: false, refusals: [first, ...rest] } : { ok: true, file };
  }

  /** Any other error, such as a failed read, is not the file's fault and is thrown on. */
  concludeAfter(error: unknown): Verdict<never> {
    if (!(error instanceof Unreadable)) throw error;
    const [first, ...rest] = [...this.#refusals, error.refusal];
    return { ok: false, refusals: [first, ...rest] };
  }
}

/** Runs a format's check, which reports what is off the allowlist and gives what the file is. */
export async function verdictOf<File>(
  check: (report: Report) => Promise<File>,
): Promise<Verdict<File>> {
  const findings = new Findings();
  try {
    return findings.conclude(await check(findings.report));
  } catch (error) {
    return findings.concludeAfter(error);
  }
}
