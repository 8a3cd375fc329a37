import { hasProgram } from '@buzz/test-support';
import { docxParts, locatedPhoto, pptxParts, xlsxParts, zipOf } from '@buzz/test-support/documents';
import { posix } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cleaned, outcomeOf, tellingMembers, unzipped } from '../../../test/cleaning.ts';

const partsOf = async (parts) => unzipped((await cleaned(zipOf(parts))).bytes);
const changed = (parts, name, from, to) => ({ ...parts, [name]: parts[name].replace(from, to) });

/** What makes Office offer a repair: a part or an id that is named and missing. */
function looseEnds(parts) {
  const all = (name, pattern) =>
    [...String(parts[name] ?? '').matchAll(pattern)].map((match) => match[1]);
  return Object.keys(parts).flatMap((name) => {
    const ids = all(name.replace(/[^/]*$/, '_rels/$&.rels'), / Id="(.*?)"/g);
    const targets = all(name, /Target="([^"]*)"\/>/g).map((target) =>
      posix.join(name, '../..', target),
    );
    return [
      ...[...all(name, /PartName="\/(.*?)"/g), ...targets].filter((part) => !parts[part]),
      ...all(name, / r:id="(.*?)"/g).filter((id) => !ids.includes(id)),
      ...all(name, /(<(?:p:ext|mc:Choice)\b[^>]*><\/|<mc:AlternateContent><\/)/g),
    ];
  });
}

describe.skipIf(!hasProgram('unzip'))('an Office document', () => {
  test.each([
    ['docx', docxParts],
    ['xlsx', xlsxParts],
    ['pptx', pptxParts],
  ])('in %s loses its metadata, and all that refers to a part that went', async (ext, make) => {
    const { bytes, file, found } = await cleaned(zipOf(make()));
    const parts = unzipped(bytes);
    expect(file.ext).toBe(ext);
    expect(tellingMembers(parts)).toEqual([]);
    expect(looseEnds(parts)).toEqual([]);
    expect(String(parts['docProps/app.xml'])).toContain('<Application>Office</Application>');
    expect(found).toContainEqual({ kind: 'author', value: 'SECRET' });
  });

  test('gives each author one number throughout, and keeps what properties used to fill in', async () => {
    const parts = await partsOf(docxParts());
    const body = String(parts['word/document.xml']);
    expect(body).toMatch(
      /<w:ins w:id="1" w:author="Author 1">.*<w:del w:id="1" w:author="Author 2">/,
    );
    expect(String(parts['word/comments.xml'])).toContain('w:author="Author 1" w:initials="A"');
    expect(body).toMatch(
      /<w:sdtPr><\/w:sdtPr>.*Bound.*<w:fldChar w:fldLock="1" w:fldCharType="begin".*Shown/,
    );
    expect(String(parts['word/_rels/document.xml.rels'])).toMatch(
      /"https:\/\/example.com\/a\/b".*"Book.xlsx!Sheet1!R1C1:R2C2"/,
    );
  });

  test('has its embedded workbook cleaned, with the name that Excel puts before a note', async () => {
    const workbook = unzipped((await partsOf(docxParts()))['word/embeddings/Book.xlsx']);
    expect(tellingMembers(workbook)).toEqual([]);
    expect(String(workbook['xl/comments.xml'])).toMatch(
      />Author 1<.*>tc=\{1\}<.*>Author 1:<.*>Note: agreed</,
    );
    expect(String(workbook['xl/sheet.xml'])).toContain(
      '<f>6*7</f><v>42</v></c></row></sheetData><pageSetup orientation="landscape"/>',
    );
  });

  test('is cleaned whatever the encoding, prefixes and case of its parts', async () => {
    const { 'word/comments.xml': comments, ...parts } = docxParts();
    const respelled = comments
      .replace(/\bw:/g, 'x:')
      .replace('xmlns:w', 'xmlns:x')
      .replaceAll('"', "'");
    const wide = Buffer.from(
      `\ufeff<?xml version="1.0" encoding="UTF-16"?>${respelled}`,
      'utf16le',
    );
    const result = await partsOf({ ...parts, 'Word/Comments.xml': wide });
    expect(String(result['Word/Comments.xml'])).toMatch(
      /encoding="UTF-8".*x:author='Author 1'.*Agreed/,
    );
  });

  test('keeps its bibliography, and its macros with their variables', async () => {
    const link =
      '<Relationship Id="m" Type="http://schemas.microsoft.com/office/2006/relationships/vbaProject" Target="vba.bin"/>';
    const parts = changed(docxParts(), 'word/_rels/document.xml.rels', '</', `${link}</`);
    const result = await partsOf({
      ...parts,
      'word/vba.bin': 'Sub Main',
      'customXml/item1.xml': '<b:Sources/>',
    });
    expect([result['word/vba.bin'], result['customXml/item1.xml']].map(String)).toEqual([
      'Sub Main',
      '<b:Sources/>',
    ]);
    expect(String(result['word/settings.xml'])).toContain('<w:docVars>');
  });
});

test.each([
  [docxParts(), [/tracked deletions/, /cropped/, /comments/]],
  [
    changed(docxParts(), 'word/document.xml', '<w:t>Bound', '<w:rPr><w:vanish/></w:rPr><w:t>'),
    [/deletions/, /hidden text/, /cropped/, /comments/],
  ],
  [
    changed(xlsxParts(), 'xl/workbook.xml', 'sheetId', 'state="veryHidden" sheetId'),
    [/hidden sheets/, /comments/],
  ],
  [pptxParts(), [/speaker notes/]],
  [changed(pptxParts(), 'ppt/notes.xml', 'Speak slowly', ' '), []],
])('content that is easy to overlook gets one remark (%#)', async (parts, expected) => {
  expect((await cleaned(zipOf(parts))).remarks).toEqual(
    expected.map((words) => expect.stringMatching(words)),
  );
});

test.each([
  [
    { ...docxParts(), '_xmlsignatures/sig1.xml': '<Signature/>' },
    /^cannot_clean: The document is signed/,
  ],
  [{ ...xlsxParts(), 'xl/workbook.bin': 'records' }, /^cannot_clean: .*xlsb/],
  [
    changed(docxParts(), 'word/comments.xml', '</w:comments>', ''),
    /^malformed_file: The problem is in "word\/comments.xml". The XML/,
  ],
])('what cannot be cleaned is stopped with the reason (%#)', async (parts, reason) => {
  expect(await outcomeOf(zipOf(parts))).toMatch(reason);
});

test('a location in a picture that goes is reported', async () => {
  const file = zipOf({ ...pptxParts(), 'docProps/thumbnail.jpg': locatedPhoto() });
  expect((await cleaned(file)).removed).toContain('location');
});

test.each(['author displayName', 'person name'])(
  'the %s beside an account goes too',
  async (start) => {
    const parts = changed(xlsxParts(), 'xl/person.xml', 'person displayName', start);
    expect(tellingMembers(await partsOf(parts))).toEqual([]);
  },
);

test('a part keeps its root when what it wraps goes', async () => {
  const xml = '<workbook><Choice><absPath url="SECRET"/></Choice></workbook>';
  const parts = await partsOf({ ...xlsxParts(), 'xl/workbook.xml': xml });
  expect(String(parts['xl/workbook.xml'])).toBe('<workbook><Choice></Choice></workbook>');
});
