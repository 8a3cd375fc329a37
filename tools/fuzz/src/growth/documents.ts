import { withDocuments } from '@buzz/media-documents';
import { validate } from '@buzz/media-validation';
import { clean } from '@buzz/media-validation/clean';
import { docxParts, pdfObjects, pdfOf, tarOf, zipOf } from '@buzz/test-support/documents';
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { seed } from '../seeds.ts';
import type { Subject } from './subjects.ts';

const options = { policy: withDocuments() };

/** Each gets its own word, so that the file packs no better than a real one. */
const each = <Item>(count: number, make: (word: string, index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) =>
    make(createHash('md5').update(`${index}`).digest('hex'), index),
  );

const members = (count: number): Record<string, string> =>
  Object.fromEntries(each(count, (word) => [`notes/${word}.txt`, word]));

function pdfOfPages(count: number): Buffer {
  const objects = pdfObjects(seed('plain.jpg'));
  const kids = each(count, (_, index) => `${objects.length + 1 + index} 0 R`).join(' ');
  const pages = each(
    count,
    (word) => `<</Type/Page/Parent 3 0 R/Annots[<</Subtype/Text/T(${word})>>]>>`,
  );
  return pdfOf([...objects.with(2, `<</Type/Pages/Count ${count}/Kids[${kids}]>>`), ...pages]);
}

function docxOfChanges(count: number): Buffer {
  const changes = each(
    count,
    (word) => `<w:p w:rsidR="1"><w:ins w:author="${word}"><w:t>a</w:t></w:ins></w:p>`,
  );
  return zipOf({
    ...docxParts(),
    'word/document.xml': `<w:document>${changes.join('')}</w:document>`,
  });
}

const svgOfShapes = (count: number): Buffer =>
  Buffer.from(
    `<svg xmlns:e="urn:editor">${each(count, (word) => `<image e:label="${word}" href="data:,${word}"/>`).join('')}</svg>`,
  );

const subject = (usualSize: number, make: (size: number) => Buffer): Subject => ({
  usualSize,
  prepare(size) {
    const file = make(size);
    return async () => {
      const result = await clean(file, options);
      assert.equal(result.status, 'cleaned');
      assert.ok((await validate(await result.content.read(0, result.content.size), options)).ok);
    };
  },
});

/** Each is cleaned, and the result is validated. */
export const DOCUMENT_SUBJECTS: Record<string, Subject> = {
  'PDF pages': subject(1000, pdfOfPages),
  'docx changes': subject(3000, docxOfChanges),
  'ZIP members': subject(200, (count) => zipOf(members(count))),
  'tar.gz members': subject(200, (count) => gzipSync(tarOf(members(count)))),
  'SVG shapes': subject(200, svgOfShapes),
};
