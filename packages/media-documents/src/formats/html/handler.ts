// A page's markup is its source code, and stays. Who wrote it and where goes, and the files that it
// carries are cleaned.
import type { ByteSource } from '@buzz/media-validation';
import { join } from '@buzz/media-validation/format';
import { cleanDataUris, searchDataUris } from '../../containers/data-uris.ts';
import { locationFound } from '../../inside.ts';
import type { Job } from '../../job.ts';
import { haveSameContent, readWhole } from '../../sources.ts';
import { propertiesIn } from './properties.ts';

/** Scripts put other addresses together from pieces, which are no files by themselves. */
const ONLY_BASE64 = { onlyBase64: true };
const STEPS_FOR_A_PROPERTY = 1000;

function withoutProperties(bytes: Uint8Array, job: Job): Uint8Array {
  const decoder = new TextDecoder();
  const parts: (Uint8Array | string)[] = [];
  let copied = 0;
  for (const { kind, start, end, blank } of propertiesIn(bytes)) {
    job.budget.step(STEPS_FOR_A_PROPERTY);
    job.note(kind, decoder.decode(bytes.subarray(start, end)).replace(/^["']|["']$/g, ''));
    parts.push(bytes.subarray(copied, start), blank);
    copied = end;
  }
  return copied === 0 ? bytes : join([...parts, bytes.subarray(copied)]);
}

export async function clean(source: ByteSource, job: Job): Promise<ByteSource> {
  const bytes = withoutProperties(await readWhole(source, 'HTML page'), job);
  const cleaned = await cleanDataUris(bytes, job, ONLY_BASE64);
  return (await haveSameContent(source, cleaned)) ? source : cleaned;
}

export async function search(source: ByteSource, job: Job): Promise<void> {
  const bytes = await readWhole(source, 'HTML page');
  for (const { kind } of propertiesIn(bytes)) if (kind === 'location') throw locationFound();
  await searchDataUris(bytes, job, ONLY_BASE64);
}
