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
