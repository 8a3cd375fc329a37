import { HEAD_BYTES, type AcceptedFile } from '@buzz/media-validation';
import { createHash } from 'node:crypto';
import { UploadRefused, type UploadRequest } from './request.ts';
import type { Spool } from './spool.ts';

interface Screening {
  kind: AcceptedFile['kind'];
  refusalAtSize: (size: number) => ConstructorParameters<typeof UploadRefused>[0] | undefined;
}

/** The `moov` of nearly any video ends before this. */
const VIDEO_START_BYTES = 4 * 1024 * 1024;

export interface Gates {
  screen: (head: Uint8Array) => Promise<Screening>;
  /** Called once, when the start of a video of known size is in the spool and much more is to come. */
  atVideoStart?: (size: number) => Promise<void>;
}

export interface Received {
  sha256: string;
  size: number;
  /** What its first bytes say that it is. */
  kind: AcceptedFile['kind'];
  isInMemory: boolean;
}

const wrongLength = (found: string, declaredSize: number): UploadRefused =>
  new UploadRefused({
    code: 'wrong_length',
    message: `The body has ${found} the ${declaredSize} that were announced.`,
  });

/** Hashes a body into the spool and has it authorized. It stops as soon as its type or size is sure to be refused. */
export async function receive(
  { body, declaredSize, authorize, signal }: UploadRequest,
  spool: Spool,
  { screen, atVideoStart }: Gates,
): Promise<Received> {
  const hash = createHash('sha256');
  const screenHead = async (): Promise<Screening> => screen(await spool.read(0, HEAD_BYTES));
  let screening: Screening | undefined;
  let passedSize = 0;

  for await (const chunk of body) {
    signal?.throwIfAborted();
    if (declaredSize !== undefined && spool.size + chunk.length > declaredSize)
      throw wrongLength('more bytes than', declaredSize);
    hash.update(chunk);
    await spool.append(chunk);
    if (spool.size >= HEAD_BYTES) screening ??= await screenHead();
    const leastSize = Math.max(spool.size, declaredSize ?? 0);
    if (screening && leastSize > passedSize) {
      const refusal = screening.refusalAtSize(leastSize);
      if (refusal) throw new UploadRefused(refusal);
      passedSize = leastSize;
    }

    const endsStart =
      spool.size >= VIDEO_START_BYTES && spool.size - chunk.length < VIDEO_START_BYTES;
    if (endsStart && screening?.kind === 'video' && declaredSize && declaredSize > 2 * spool.size)
      await atVideoStart?.(declaredSize);
  }

  if (declaredSize !== undefined && spool.size !== declaredSize)
    throw wrongLength(`${spool.size} bytes, not`, declaredSize);
  const { kind } = screening ?? (await screenHead());
  const sha256 = hash.digest('hex');
  await authorize?.({ sha256, isVideo: kind === 'video' || kind === 'audio' });
  return { sha256, size: spool.size, kind, isInMemory: spool.isInMemory };
}
