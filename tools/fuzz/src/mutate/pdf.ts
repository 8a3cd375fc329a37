import { pdfOf, streamOf } from '@buzz/test-support/documents';
import type { Random } from '../random.ts';
import { repeatedly, type Mutator } from './mutator.ts';
import { mutateText } from './text.ts';

const WORDS = [
  ...'<< >> [ ( ) -1 null stream\n endobj /Type/Page /Filter/A85 /EF #41'.split(' '),
  ' 1 0 R',
  ' 4 0 R',
  ' 99999999999 ',
  '/Length 5 0 R',
  '/Kids[3 0 R]',
  '/DecodeParms<</Predictor 12>>',
  '/Encrypt<</Filter/Standard/R 3>>',
  '/XFA 7 0 R',
];

const nameFor = (random: Random): string => `/${random.hint().replace(/\W/g, '')}`;

function valueFor(random: Random): string {
  return random.pick([
    () => ` ${1 + random.below(16)} 0 R`,
    () => nameFor(random),
    () => random.pick([' 0', ' 2', ' true', ' false', '(SECRET)', '(/Users/a/b)', '<FEFF0041>']),
    () => `[${valueFor(random)}]`,
    () => `<<${nameFor(random)}${valueFor(random)}>>`,
  ])();
}

/** Changes the text, or adds an entry to a dictionary. */
export const mutatePdfText: Mutator<string> = (random, text) => {
  const at = random.oneIn(3) ? text.indexOf('>>', random.below(text.length)) : -1;
  if (at === -1) return mutateText(random, text, WORDS);
  return text.slice(0, at) + nameFor(random) + valueFor(random) + text.slice(at);
};

/** With the first two objects in an object stream, and a cross-reference stream. */
export function packedPdf(objects: readonly string[]): Buffer {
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

const mutateObjects = repeatedly<string[]>((random, objects) => {
  const at = random.below(objects.length);
  if (random.oneIn(16)) return objects.slice(0, at + 1);
  return objects.with(
    at,
    random.oneIn(8) ? valueFor(random) : mutatePdfText(random, objects[at] ?? ''),
  );
});

/** Changes objects and writes the tables anew, or changes the file as it lies. */
export const mutatePdf: Mutator<Buffer> = (random, file) => {
  const text = file.toString('latin1');
  const objects = [...text.matchAll(/ 0 obj\n([^]*?)\nendobj/g)]
    .map(([, object = '']) => object)
    .filter((object) => !/^<<\/Type\/(?:ObjStm|XRef)/.test(object));
  if (objects.length > 0 && random.oneIn(2))
    return (random.oneIn(4) ? packedPdf : pdfOf)(mutateObjects(random, objects));
  // The tables are at the end.
  const from = random.oneIn(2) ? Math.max(0, text.length - 300) : 0;
  return Buffer.from(text.slice(0, from) + mutatePdfText(random, text.slice(from)), 'latin1');
};
