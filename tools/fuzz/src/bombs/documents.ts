import {
  docxParts,
  pdfObjects,
  pdfOf,
  streamOf,
  tarOf,
  zipOf,
  type Packed,
} from '@buzz/test-support/documents';
import { constants, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { bytes, concat, overwritten, u32le } from '../bytes.ts';
import { MIB } from '../usage.ts';
import { times } from './stretched.ts';

/** Each flushed block stands alone, so it can be repeated. */
function repeated(mebibytes: number, filling: string | number = 0): Packed {
  const block = deflateRawSync(Buffer.alloc(MIB, filling), { finishFlush: constants.Z_FULL_FLUSH });
  return { packed: concat([...times(mebibytes, block), [3, 0]]), size: mebibytes * MIB, crc: 0 };
}

const numbered = <Content>(count: number, content: Content): Record<string, Content> =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, content]));

function wrapped(levels: number, wrap: (inner: Buffer) => Buffer): Buffer {
  let file: Buffer = Buffer.alloc(100_000);
  for (let level = 0; level < levels; level++) file = wrap(file);
  return file;
}

/** Every entry of the directory leads to the same member. */
function overlapping(): Buffer {
  const file = zipOf({ a: Buffer.alloc(MIB) });
  const start = file.indexOf('PK\x01\x02');
  const directory = concat(times(10_000, file.subarray(start, -22)));
  const end = overwritten(file.subarray(-22), 8, [0x10, 0x27, 0x10, 0x27], u32le(directory.length));
  return bytes(file.subarray(0, start), directory, end);
}

const withAttachment = (entries: string, data: Buffer): Buffer =>
  pdfOf(pdfObjects(Buffer.alloc(0)).with(9, streamOf(entries, data)));
const withTable = (entries: string, table: Buffer): Buffer =>
  bytes(
    `%PDF-1.7\n1 0 obj\n${streamOf(`/Type/XRef/Filter/FlateDecode${entries}`, deflateSync(table))}\nstartxref\n9\n%%EOF\n`,
  );
const withBody = (body: string): Buffer => zipOf({ ...docxParts(), 'word/document.xml': body });

/** Both validation and cleaning open these, and refuse them. */
export const DOCUMENT_BOMBS: Record<string, () => Buffer> = {
  'ZIP of zeros': () => zipOf({ zeros: repeated(900) }),
  'ZIP of overlapping members': overlapping,
  'ZIPs in ZIPs, wide': () => wrapped(4, (inner) => zipOf(numbered(16, inner))),
  'ZIPs in ZIPs, of tiny members': () =>
    zipOf({ a: zipOf(numbered(40, zipOf(numbered(1000, 'a'.repeat(20))))) }),
  'ZIPs in ZIPs, deep': () => wrapped(200, (inner) => zipOf({ inner })),
  'gzip of zeros': () => bytes(gzipSync('').subarray(0, 10), repeated(900).packed, Buffer.alloc(8)),
  'gzip in gzip': () => wrapped(200, (inner) => gzipSync(inner)),
  'gzip of empty members': () => gzipSync(concat(times(400_000, gzipSync('')))),
  'tar.gz of empty members': () =>
    gzipSync(gzipSync(concat(times(100_000, tarOf({ a: '' }).subarray(0, 512))))),
  'PDF attachment of zeros': () =>
    withAttachment('/Filter/FlateDecode', bytes([0x78, 0x9c], repeated(900).packed)),
  'PDF objects': () => withTable('/W[0 1 0]/Size 2000000', Buffer.alloc(2_000_000)),
  'PDF nesting': () => pdfOf(pdfObjects().with(1, '['.repeat(500_000))),
  'PDF strings without an end': () => bytes('%PDF-1.7\n', '1 0 obj ('.repeat(100_000)),
  'docx part of spaces': () => zipOf({ ...docxParts(), 'word/document.xml': repeated(900, ' ') }),
};

/** Validation does not parse XML, so only cleaning meets these. */
export const MARKUP_BOMBS: Record<string, () => Buffer> = {
  'docx elements': () => withBody(`<a>${'<b/>'.repeat(8_000_000)}</a>`),
  'docx nesting': () => withBody('<a>'.repeat(1_000_000)),
  'docx attributes': () => withBody(`<a>${`<b${' rsid=""'.repeat(5000)}/>`.repeat(800)}</a>`),
  'SVG nesting': () => bytes(`<svg>${'<g>'.repeat(300_000)}</svg>`),
};
