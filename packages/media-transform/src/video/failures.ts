import type { Refusal, RefusalCode } from '@buzz/media-validation';
import { refusal } from '@buzz/media-validation/codec';

/** Ends a conversion because of the file. It never leaves this folder. */
export class Unconvertible extends Error {
  readonly refusal: Refusal;

  constructor(reason: Refusal) {
    super(reason.message);
    this.refusal = reason;
  }
}

export const unconvertible = (code: RefusalCode, problem: string): Unconvertible =>
  new Unconvertible(refusal(code, problem));

export const undecodable = (): Unconvertible =>
  unconvertible('malformed_file', 'ffmpeg could not decode the file');

/** The environment is empty, so the system's messages are in English. */
const DISK_ERRORS = [
  ['ENOSPC', /No space left on device/],
  ['EDQUOT', /Dis[ck] quota exceeded/],
] as const;

/** Some versions of ffmpeg report success after a failed write. */
export function checkDisk(log: string): void {
  const [code] = DISK_ERRORS.find(([, words]) => words.test(log)) ?? [];
  if (code) throw Object.assign(new Error(`${code}: no room for the converted file`), { code });
}

/** The words of ffmpeg 5 and of later versions, once for each packet. */
const FAILED_PACKET =
  /Error while decoding stream|Error submitting packet to decoder|Decoding error:/g;
/** A cut that did not re-encode leaves part of a packet at each end. */
const HARMLESS_PACKETS = 2;

/**
 * ffmpeg leaves out what it cannot read, and reports success. `missingSecs` is how much sooner it ended
 * than the file said, which alone proves nothing, since a dropped track may be the longest.
 */
export function checkWhole(log: string, missingSecs: number, mayHaveGaps: boolean): void {
  if (missingSecs > 0.5 && /File ended prematurely/.test(log))
    throw unconvertible('truncated_file', 'The file ends before its stated length');
  if (mayHaveGaps) return;
  const failedPackets = log.match(FAILED_PACKET)?.length ?? 0;
  if (failedPackets > HARMLESS_PACKETS || /invalid as first byte of an EBML number/.test(log))
    throw undecodable();
}

const UNFIT_PROGRAM =
  /Unknown encoder|Unrecognized option|No such filter|Decoder .*not found|no decoder found/;

/** The log may quote the file, so none of it goes into the refusal. */
export function explainFailure(log: string, codecs: readonly string[]): Unconvertible {
  if (UNFIT_PROGRAM.test(log)) {
    const problem = `Converting ${codecs.join(' with ')} takes ffmpeg 5.1 or later with libx264, which the installed one is not`;
    return new Unconvertible({ ...refusal('unsupported_codec', problem), needs: 'ffmpeg' });
  }
  if (/Cannot allocate memory|malloc of size \d+ failed/.test(log))
    return unconvertible('too_complex', 'Converting the file takes too much memory');
  return undecodable();
}
