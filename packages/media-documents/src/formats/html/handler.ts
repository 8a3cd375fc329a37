// A page's markup is its source code, and stays. The files that it carries are cleaned.
import type { ByteSource } from '@buzz/media-validation';
import { cleanDataUris, searchDataUris } from '../../containers/data-uris.ts';
import type { Job } from '../../job.ts';
import { haveSameContent, readWhole } from '../../sources.ts';

/** Scripts put other addresses together from pieces, which are no files by themselves. */
const ONLY_BASE64 = { onlyBase64: true };

export async function clean(source: ByteSource, job: Job): Promise<ByteSource> {
  const cleaned = await cleanDataUris(await readWhole(source, 'HTML page'), job, ONLY_BASE64);
  return (await haveSameContent(source, cleaned)) ? source : cleaned;
}

export async function search(source: ByteSource, job: Job): Promise<void> {
  await searchDataUris(await readWhole(source, 'HTML page'), job, ONLY_BASE64);
}
