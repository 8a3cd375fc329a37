import { HEAD_BYTES } from '@buzz/media-validation';
import { createHash } from 'node:crypto';
import { UploadRefused, type UploadRequest } from './request.ts';
import type { Spool } from './spool.ts';

export interface Screening {
  mayBeVideo: boolean;
  refusalAtSize: (size: number) => Pick<UploadRefused, 'code' | 'message'> | undefined;
}

/** Hashes a body into the spool, and stops as soon as its type or size is sure to be refused. */
export async function receive(
  { body, declaredSize }: UploadRequest,
  spool: Spool,
  screen: (head: Uint8Array) => Promise<Screening>,
): Promise<{ sha256: string; isVideo: boolean }> {
  const hash = createHash('sha256');
  const screenHead = async (): Promise<Screening> => screen(await spool.read(0, HEAD_BYTES));
  let screening: Screening | undefined;

  for await (const chunk of body) {
    hash.update(chunk);
    await spool.append(chunk);
    if (spool.size >= HEAD_BYTES) screening ??= await screenHead();
    const refusal = screening?.refusalAtSize(Math.max(spool.size, declaredSize ?? 0));
    if (refusal) throw new UploadRefused(refusal);
  }

  if (declaredSize !== undefined && spool.size !== declaredSize) {
    const message = `The body has ${spool.size} bytes, not the ${declaredSize} that were announced.`;
    throw new UploadRefused({ code: 'wrong_length', message });
  }
  screening ??= await screenHead();
  return { sha256: hash.digest('hex'), isVideo: screening.mayBeVideo };
}
