import type { ByteSource } from '@buzz/media-validation';
import { concatenate, hasAscii, join, viewOf } from '@buzz/media-validation/format';
import { deflated } from '../../containers/deflate.ts';
import type { Job } from '../../job.ts';
import { readGzip, readHeader } from './reader.ts';

/** No flags, no time, and "unknown" for the system. */
const BARE_HEADER = join(['\x1f\x8b\x08\0\0\0\0\0\0\xff']);

/** The extra fields of BGZF and dictzip, whose indexes count the file's bytes. */
const INDEXED = ['BC', 'RA'];

export async function clean(source: ByteSource, job: Job): Promise<ByteSource> {
  const extra = (await readHeader(source, 0))?.extra;
  if (extra && INDEXED.some((field) => hasAscii(extra, 0, field))) return source;

  const { members, content, hasTrailingData } = await readGzip(source, job.budget);
  for (const { header } of members) {
    if (header.time) job.note('time', new Date(1000 * header.time).toISOString());
    if (header.name) job.note('path', header.name);
    if (header.comment) job.note('text', header.comment);
    if (header.extra || hasTrailingData) job.note('other');
  }

  const cleaned = await job.within('', (inner) => inner.clean(content));
  if (cleaned === content) return concatenate(members.flatMap(({ body }) => [BARE_HEADER, body]));
  const { packed, crc } = await deflated(cleaned);
  const trailer = new Uint8Array(8);
  viewOf(trailer).setUint32(0, crc, true);
  viewOf(trailer).setUint32(4, cleaned.size, true);
  return concatenate([BARE_HEADER, packed, trailer]);
}

export async function search(source: ByteSource, job: Job): Promise<void> {
  const { content } = await readGzip(source, job.budget);
  await job.within('', (inner) => inner.search(content));
}
