import { nameOf, type Plan } from './plan.ts';
import { EXPORT, Unconvertible, undecodable, unfitProgram } from './refusals.ts';

/** The environment is empty, so the system's messages are in English. */
const DISK_ERRORS = [
  ['ENOSPC', /No space left on device/],
  ['EDQUOT', /Dis[ck] quota exceeded/],
] as const;

/** Some versions of ffmpeg report success after a failed write. */
export function checkDisk(log: string): void {
  const [code] = DISK_ERRORS.find(([, words]) => words.test(log)) ?? [];
  if (code) throw Object.assign(new Error(`${code}: no room for the converted video`), { code });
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
export function checkWhole(log: string, demuxer: string, missingSecs: number): void {
  if (missingSecs > 0.5 && /File ended prematurely/.test(log)) {
    const message = 'The video ends before its stated length. Copy or export it again.';
    throw new Unconvertible('truncated_file', message);
  }
  // A transport stream is made to be joined at any point, and to play on through errors.
  if (demuxer === 'mpegts') return;
  const failedPackets = log.match(FAILED_PACKET)?.length ?? 0;
  if (failedPackets > HARMLESS_PACKETS || /invalid as first byte of an EBML number/.test(log))
    throw undecodable();
}

/** The log may quote the file, so none of it goes into the refusal. */
export function explainFailure(log: string, { video, sound }: Plan): Unconvertible {
  if (
    /Unknown encoder|Unrecognized option|No such filter|Decoder .*not found|no decoder found/.test(
      log,
    )
  ) {
    const codecs = [video, sound]
      .flatMap((step) => (step ? nameOf(step.stream) : []))
      .join(' with ');
    return unfitProgram(codecs);
  }
  if (/Cannot allocate memory|malloc of size \d+ failed/.test(log)) {
    return new Unconvertible(
      'too_complex',
      `Converting the video takes too much memory. ${EXPORT}`,
    );
  }
  return undecodable();
}
