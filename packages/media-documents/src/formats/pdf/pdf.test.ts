import { validate } from '@buzz/media-validation';
import { fixture, hasProgram } from '@buzz/test-support';
import { locatedPhoto, pdfObjects, pdfOf, streamOf } from '@buzz/test-support/documents';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cleaned, outcomeOf, policy, shell } from '../../../test/cleaning.ts';
import { Budget } from '../../limits.ts';
import { PdfString, Reference, spell } from './objects.ts';
import { Parser } from './parser.ts';

const original = pdfOf(pdfObjects());
const qpdf = (options, file = original) =>
  shell(`qpdf ${options} a.pdf -`, { 'a.pdf': file }).output;
const withObject = (number, object) => pdfOf(pdfObjects().with(number - 1, object));
const edited = (from, to) => Buffer.from(original.toString('latin1').replace(from, to), 'latin1');

/** Appends a revision, as a viewer does when it saves. */
function revised(file, number, object) {
  const [, previous] = /startxref\n(\d+)\n%%EOF\n$/.exec(file.toString('latin1'));
  const body = `${number} 0 obj\n${object}\nendobj\n`;
  const table = `xref\n${number} 1\n${String(file.length).padStart(10, '0')} 00000 n \n`;
  const trailer = `trailer\n<</Size 17/Root 1 0 R/Prev ${previous}>>\nstartxref\n${file.length + body.length}\n%%EOF\n`;
  return Buffer.concat([file, Buffer.from(body + table + trailer, 'latin1')]);
}

describe.skipIf(!hasProgram('qpdf') || !hasProgram('pdftotext'))('a PDF', () => {
  const spelledOut = (file) =>
    qpdf('--qdf --preserve-unreferenced --object-streams=disable', file).toString('latin1');
  const look = (file) => shell('pdftotext a.pdf -; pdftoppm -r 40 a.pdf', { 'a.pdf': file }).text;

  test.each([
    ['as written', () => original],
    ['in object streams', () => qpdf('--object-streams=generate')],
    ['linearised', () => qpdf('--linearize')],
    [
      'after stray lines',
      () => Buffer.concat([Buffer.from('Content-Type: pdf\r\n\r\n'), original]),
    ],
    ['with a wrong size', () => edited('/Size 17', '/Size 03')],
    ['with wrong offsets', () => edited('1 0 obj', '\n\n%shifted\n1 0 obj')],
    ['with a wrong length', () => edited('<</Length 8', '<</Length 1')],
    ['without its table', () => original.subarray(0, original.lastIndexOf('xref\n0'))],
  ])('%s loses its metadata, and shows the same', async (_, make) => {
    const { bytes } = await cleaned(make());
    expect(spelledOut(bytes)).not.toMatch(/SECRET|S.E.C.R.E.T|D:2024|Exif|45786966/);
    expect(look(bytes)).toBe(look(original));
    expect(shell('qpdf --check a.pdf', { 'a.pdf': bytes }).text).toMatch(/No syntax or stream/);
  });

  test('keeps its link, note, field, bookmark, tags and attachment, and says what went', async () => {
    const { bytes, removed, found, remarks } = await cleaned(original);
    const text = spelledOut(bytes);
    for (const kept of [
      '/URI (https://example.com/)',
      '/Contents (Agreed)',
      '/T (Author 1)',
      '/T (town)',
      '/V (Lyon)',
      '/Title (Start)',
      '/Alt (site.jpg)',
    ])
      expect(text).toContain(kept);
    const attached = shell('qpdf --show-attachment=site.jpg a.pdf', { 'a.pdf': bytes }).output;
    expect(attached.equals((await cleaned(locatedPhoto())).bytes)).toBe(true);
    expect(removed).toEqual(
      expect.arrayContaining(['location', 'author', 'time', 'path', 'identifier']),
    );
    expect(found).toContainEqual({ kind: 'author', value: 'SECRET' });
    expect(remarks).toEqual([expect.stringContaining('comments')]);
  });

  test('keeps only its last revision', async () => {
    const first = withObject(5, streamOf('', 'BT /Author 12 Tf (SECRET) Tj ET'));
    const { bytes, removed } = await cleaned(revised(first, 5, pdfObjects()[4]));
    expect(spelledOut(bytes)).not.toContain('SECRET');
    expect(look(bytes)).toBe(look(original));
    expect(removed).toContain('revisions');
  });

  test.each(['40', '128 --use-aes=n', '128 --use-aes=y', '256 --force-R5', '256'])(
    'encrypted by %s goes as it is if it needs a password, and is stopped if it only restricts',
    async (method) => {
      const encrypted = (password) =>
        qpdf(`--allow-weak-crypto --encrypt '${password}' owner ${method} --`);
      expect(await outcomeOf(encrypted('open'))).toBe('attachment');
      expect(await outcomeOf(encrypted(''))).toMatch(/^cannot_clean: The PDF restricts/);
    },
  );

  test('is stopped if its password leaves the metadata in the clear', async () => {
    const file = qpdf('--encrypt open owner 256 --cleartext-metadata --');
    expect(await outcomeOf(file)).toMatch(/^cannot_clean: .* can be read without one/);
  });
});

test('a signed PDF is stopped, and one with an empty signature field is not', async () => {
  const field = (value) => withObject(9, `<</Subtype/Widget/FT/Sig/Rect[0 0 9 9]/T(a)${value}>>`);
  expect(await outcomeOf(field('/V<</ByteRange[0 1 2 3]/Contents<00>>>'))).toMatch(
    /^cannot_clean: The PDF is signed/,
  );
  expect(await outcomeOf(field(''))).toBe('cleaned');
});

test('a PDF without pages is refused as damaged, but may be stored as it is', async () => {
  const start = pdfOf(pdfObjects().slice(0, 2));
  expect(await outcomeOf(start)).toMatch(/^malformed_file: The PDF is damaged or cut short/);
  expect((await validate(start, { policy })).ok).toBe(true);
});

test('validation finds a location in an earlier revision, an attachment or XMP', async () => {
  const bare = pdfObjects(fixture('photo.jpg'));
  const partOf = async (file) =>
    (await validate(file, { policy })).refusals?.[0].message.split('"')[1];
  expect(await partOf(pdfOf(bare))).toBeUndefined();
  expect(await partOf(revised(pdfOf(bare.with(5, pdfObjects()[5])), 6, bare[5]))).toBe('object 6');
  expect(await partOf(pdfOf(bare.with(9, pdfObjects()[9])))).toBe('object 10');
  const xmp = streamOf('/Type/Metadata', '<exif:GPSLatitude>48,51N</exif:GPSLatitude>');
  expect(await partOf(pdfOf(bare.with(6, xmp)))).toBe('object 7');
});

test.each(['99 0 R', '5'])(
  'one whose Encrypt is %s is searched and cleaned as any other',
  async (value) => {
    const file = edited('/Root', `/Encrypt ${value}/Root`);
    expect((await validate(file, { policy })).refusals?.[0].code).toBe('location_found');
    expect((await cleaned(file)).bytes.toString('latin1')).not.toContain('SECRET');
  },
);

test('any value is read as it was written', () => {
  const name = fc.stringMatching(/^[\w.:-]{0,8}$/);
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { depthSize: 'small' },
      fc.integer().map(String),
      fc.constantFrom('true', '-.5', null),
      name.map((text) => `/${text}`),
      fc.nat().map((number) => new Reference(number)),
      fc
        .string({ unit: fc.constantFrom(...'()\\\r\n0a\0\xff'.split('')) })
        .map((raw) => new PdfString(raw)),
      fc.array(tie('value')),
      fc.array(fc.tuple(name, tie('value'))).map((entries) => new Map(entries)),
    ),
  }));
  fc.assert(
    fc.property(value, (written) => {
      const parser = new Parser(Buffer.from(spell(written), 'latin1'), 0, new Budget(0));
      expect(parser.value()).toEqual(written);
    }),
  );
});

test('a reference with any number of digits is written in digits', () => {
  const parser = new Parser(Buffer.from(`${'9'.repeat(400)} 0 R`), 0, new Budget(0));
  expect(spell(parser.value())).toMatch(/^\d+ 0 R$/);
});
