// A page's markup is its source code, and stays. Who wrote it and where goes, and the files that it
// carries are cleaned.
import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { ascii, hasAscii, join, readAll, viewOf } from '@buzz/media-validation/format';
import { cleanDataUris, searchDataUris } from '../../containers/data-uris.ts';
import { locationFound } from '../../inside.ts';
import type { Job } from '../../job.ts';
import { haveSameContent, readWhole } from '../../sources.ts';
import { propertiesIn } from './properties.ts';

/** Scripts put other addresses together from pieces, which are no files by themselves. */
const ONLY_BASE64 = { onlyBase64: true };
const COORDINATE = /\d[.,;]\s*-?\d/;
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

/** Word saves a page as UTF-16 if asked for Unicode. Such a page is worked on as UTF-8. */
async function readPage(source: ByteSource): Promise<{ bytes: Uint8Array; utf16?: 'le' | 'be' }> {
  const bytes = await readWhole(source, 'HTML page');
  const utf16 = hasAscii(bytes, 0, '\xff\xfe')
    ? 'le'
    : hasAscii(bytes, 0, '\xfe\xff')
      ? 'be'
      : undefined;
  if (!utf16) return { bytes };
  const text = new TextDecoder(`utf-16${utf16}`).decode(bytes);
  return { bytes: new TextEncoder().encode(text), utf16 };
}

function asUtf16(utf8: Uint8Array, order: 'le' | 'be'): Uint8Array {
  const text = `\ufeff${new TextDecoder().decode(utf8)}`;
  const bytes = new Uint8Array(2 * text.length);
  const view = viewOf(bytes);
  for (let at = 0; at < text.length; at++)
    view.setUint16(2 * at, text.charCodeAt(at), order === 'le');
  return bytes;
}

export async function clean(source: ByteSource, job: Job): Promise<ByteSource> {
  const { bytes, utf16 } = await readPage(source);
  const cleaned = await cleanDataUris(withoutProperties(bytes, job), job, ONLY_BASE64);
  if (await haveSameContent(toByteSource(bytes), cleaned)) return source;
  return utf16 ? toByteSource(asUtf16(await readAll(cleaned), utf16)) : cleaned;
}

export async function search(source: ByteSource, job: Job): Promise<void> {
  const { bytes } = await readPage(source);
  // Many sites name their country or town, which is no reason to refuse a page.
  for (const { kind, start, end } of propertiesIn(bytes))
    if (kind === 'location' && COORDINATE.test(ascii(bytes, start, end - start)))
      throw locationFound();
  await searchDataUris(bytes, job, ONLY_BASE64);
}
