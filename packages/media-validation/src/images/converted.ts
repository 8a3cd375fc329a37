import { toByteSource } from '../byte-source.ts';
import { haveSameBytes } from '../bytes.ts';
import { Removals } from '../clean/removed.ts';
import type { NeedsCodec } from '../clean/result.ts';
import type { Policy } from '../policy.ts';
import { refusal } from '../refusal.ts';
import { originalPixelsRefusal, type ImageJob } from './job.ts';
import { planLook, type Look } from './look.ts';

/** The result for a picture that has been stripped, but whose format is never stored. */
export function toBeConverted(
  original: Uint8Array,
  picture: Required<Pick<ImageJob, 'from'>> &
    Pick<ImageJob, 'source' | 'width' | 'height' | 'coding' | 'obstacle' | 'profile'>,
  look: Look,
  removals: Removals,
  policy: Policy,
): NeedsCodec<ImageJob> {
  const isUnchanged = haveSameBytes(picture.source, original);
  if (removals.isEmpty) removals.note('other');
  const obstacle = picture.obstacle ?? originalPixelsRefusal(picture);
  return {
    status: 'needs_codec',
    job: { kind: 'image', ...picture, obstacle, ...planLook(look, policy, picture.coding.isCmyk) },
    stripped: toByteSource(picture.source),
    ...(isUnchanged ? new Removals() : removals).disclosure(),
    refusal:
      obstacle ??
      refusal('unsupported_type', `The file is ${picture.from}, which has to be converted to PNG`),
  };
}
