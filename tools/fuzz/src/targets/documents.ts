import { withDocuments } from '@buzz/media-documents';
import {
  docxParts,
  epubParts,
  odtParts,
  pdfObjects,
  pdfOf,
  pptxParts,
  streamOf,
  svgText,
  tarOf,
  xlsxParts,
  zipOf,
  type Members,
} from '@buzz/test-support/documents';
import { gzipSync } from 'node:zlib';
import { mutateBytes } from '../mutate/bytes.ts';
import { mutateText } from '../mutate/text.ts';
import type { Random } from '../random.ts';
import { seed } from '../seeds.ts';
import { checkFile } from './media.ts';
import type { Target } from './target.ts';

const PDF_WORDS = [
  '<<',
  '>>',
  '[',
  '(',
  ')',
  ' 1 0 R',
  ' 4 0 R',
  ' 99999999999 ',
  '-1',
  'null',
  'stream\n',
  'endobj',
  '/Length 5 0 R',
  '/Kids[3 0 R]',
  '/Type/Page',
  '/Filter/A85',
  '/DecodeParms<</Predictor 12>>',
  '/Encrypt<</Filter/Standard/R 3>>',
  '/EF',
  '/XFA 7 0 R',
  '#41',
];
const XML_WORDS = [
  '<a>',
  '</a>',
  '<a/>',
  '<!--',
  '-->',
  '<![CDATA[',
  ']]>',
  '<?',
  '&amp;',
  '&#x0;',
  ' author="B"',
  ' xmlns="a"',
  ' r:id="state"',
  '../',
  'C:\\Users\\',
  '<sheetData>',
  '</sheetData>',
  'data:,',
];
const PAX = '20 path=long/name.a\n12 size=600\n';

function changed<Input>(random: Random, input: Input, change: (input: Input) => Input): Input {
  let result = input;
  for (let left = random.changeCount(); left > 0; left--) result = change(result);
  return result;
}

/** With the first two objects in an object stream, and a cross-reference stream. */
function packedPdf(objects: string[]): Buffer {
  const [catalog = '', info = ''] = objects;
  const index = `1 0 2 ${catalog.length} `;
  const holder = streamOf(`/Type/ObjStm/N 2/First ${index.length}`, index + catalog + info);
  const file = pdfOf([...objects, holder]).toString('latin1');
  const offsets = [...file.matchAll(/^(\d{10}) 00000 n/gm)].slice(2).map(([, at]) => Number(at));
  const rows = [
    [2, 0, objects.length + 1, 0],
    [2, 0, objects.length + 1, 1],
    ...offsets.map((at) => [1, at >> 8, at, 0]),
  ];
  const entries = `/Type/XRef/W[1 2 1]/Index[1 ${rows.length}]/Root 1 0 R/Info 2 0 R`;
  const table = `99 0 obj\n${streamOf(entries, Buffer.from(rows.flat()))}\nendobj\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table, 'latin1');
}

function makePdf(random: Random): Buffer {
  const objects = changed(random, pdfObjects(seed('tagged.jpg')), (before) => {
    const at = random.below(before.length);
    return before.with(at, mutateText(random, before[at] ?? '', PDF_WORDS));
  });
  const file = (random.oneIn(2) ? pdfOf : packedPdf)(objects);
  if (random.oneIn(2)) return file;
  // The tables are at the end.
  const tail = mutateText(random, file.subarray(-500).toString('latin1'), PDF_WORDS);
  return Buffer.concat([file.subarray(0, -500), Buffer.from(tail, 'latin1')]);
}

function changedMember(random: Random, members: Members): Members {
  const [name, content] = random.pick(Object.entries(members));
  if (random.oneIn(8)) return { ...members, [mutateText(random, name)]: content };
  const other =
    typeof content === 'string'
      ? mutateText(random, content, XML_WORDS)
      : mutateBytes(random, content);
  return { ...members, [name]: other };
}

const packageMaker =
  (...samples: (() => Members)[]) =>
  (random: Random): Buffer =>
    zipOf(changed(random, random.pick(samples)(), (members) => changedMember(random, members)));

/** A change anywhere, and not mostly at the start. */
function anywhere(random: Random, file: Buffer): Buffer {
  const at = random.below(file.length);
  return Buffer.concat([file.subarray(0, at), mutateBytes(random, file.subarray(at))]);
}

function makeArchive(random: Random): Buffer {
  const members = {
    'a/photo.jpg': seed('tagged.jpg'),
    '._a': '\0\x05\x16\x07',
    pax: PAX,
    b: 'text'.repeat(150),
  };
  const types = { pax: random.pick(['x', 'g', 'L', 'K', 'S', '2', '0']) };
  const tar = tarOf({ ...members, pax: random.oneIn(2) ? PAX : mutateText(random, PAX) }, types);
  const file = random.pick([
    tar,
    zipOf({ ...members, 'in.tar': tar }),
    zipOf({ mimetype: 'a', b: 'b' }),
    gzipSync(tar),
  ]);
  const damaged = changed(random, file, (before) =>
    random.oneIn(4) ? before : anywhere(random, before),
  );
  return random.oneIn(4) ? gzipSync(damaged) : damaged;
}

const makeSvg = (random: Random): Buffer =>
  Buffer.from(
    changed(random, svgText(seed('plain.png')), (text) => mutateText(random, text, XML_WORDS)),
  );

const policy = withDocuments();
const target = (make: (random: Random) => Buffer, cases: number): Target<Buffer> => ({
  cases,
  make,
  check: (input) => checkFile(input, { policy }),
});

export const DOCUMENT_TARGETS = {
  pdf: target(makePdf, 30_000),
  office: target(packageMaker(docxParts, xlsxParts, pptxParts), 10_000),
  opendocument: target(packageMaker(odtParts), 10_000),
  epub: target(packageMaker(epubParts), 10_000),
  archive: target(makeArchive, 30_000),
  svg: target(makeSvg, 30_000),
};
