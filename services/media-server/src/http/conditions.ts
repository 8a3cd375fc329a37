import type { ByteRange } from '@buzz/media-library';
import parseRange from 'range-parser';
import { RequestError } from './errors.ts';

/** RFC 9110 compares weakly here, so `W/` is ignored. */
export function isCached(ifNoneMatch: string | undefined, etag: string): boolean {
  return (
    ifNoneMatch?.split(',').some((tag) => [etag, `W/${etag}`, '*'].includes(tag.trim())) ?? false
  );
}

/** Gives undefined where the whole file is the answer: for no range, several, or one that is not understood. */
export function requestedRange(header: string | undefined, size: number): ByteRange | undefined {
  if (header === undefined || !/^bytes=[^,]*$/i.test(header)) return undefined;

  // range-parser calls a suffix longer than the file unsatisfiable, where RFC 9110 gives all of it.
  const suffixLength = Number(/=-(\d+)$/.exec(header)?.[1]);
  if (suffixLength > size) return size === 0 ? undefined : { start: 0, end: size - 1 };

  const ranges = parseRange(size, header);
  if (ranges === -1) {
    throw new RequestError(
      'range_not_satisfiable',
      `The range lies outside the file's ${size} bytes.`,
      {
        'Content-Range': `bytes */${size}`,
      },
    );
  }
  return ranges === -2 ? undefined : ranges[0];
}
