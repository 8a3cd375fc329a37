import { validate, type ByteSource, type ValidationOptions } from '@buzz/media-validation';

/**
 * Whether a file of this size will pass whatever follows its start. That holds for a clean video once
 * its `moov` is in, if its media data, which the validator never reads, runs to the end.
 */
export async function isSureToPass(
  start: ByteSource,
  size: number,
  options: ValidationOptions,
): Promise<boolean> {
  let needsMore = false;
  const read: ByteSource['read'] = (offset, length) => {
    needsMore ||= Math.min(offset + length, size) > start.size;
    return needsMore ? Promise.reject(new RangeError('Not here yet.')) : start.read(offset, length);
  };
  const verdict = await validate({ size, read }, options).catch((error: unknown) => {
    if (!needsMore) throw error;
  });
  return !needsMore && verdict?.ok === true;
}
