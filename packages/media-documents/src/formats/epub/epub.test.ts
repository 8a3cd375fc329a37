import { hasProgram } from '@buzz/test-support';
import { epubParts, locatedPhoto, zipOf } from '@buzz/test-support/documents';
import { expect, test } from 'vitest';
import { cleaned, outcomeOf, tellingMembers, unzipped } from '../../../test/cleaning.ts';

test.skipIf(!hasProgram('unzip'))(
  'a book keeps its title, its cover and the author that it states',
  async () => {
    const parts = unzipped((await cleaned(zipOf(epubParts()))).bytes);
    expect(tellingMembers(parts)).toEqual([]);
    expect(Object.keys(parts)).toEqual([
      'META-INF/container.xml',
      'OPS/book.opf',
      'OPS/cover.jpg',
      'OPS/page one.xhtml',
      'mimetype',
    ]);
    expect(String(parts['OPS/book.opf'])).toMatch(
      />minutes<.*>Minutes<.*<dc:creator>Stated Name<.*dcterms:modified">1980.*name="cover"/,
    );
  },
);

test('a copy-protected book is stopped, and one with obfuscated fonts is not', async () => {
  const encrypted = (algorithm) =>
    zipOf({
      ...epubParts(),
      'META-INF/encryption.xml': `<e><EncryptionMethod Algorithm="${algorithm}"/></e>`,
    });
  expect(await outcomeOf(encrypted('http://www.w3.org/2001/04/xmlenc#aes128-cbc'))).toMatch(
    /^cannot_clean: The book is copy-protected/,
  );
  expect(await outcomeOf(encrypted('http://www.idpf.org/2008/embedding'))).toBe('cleaned');
});

test('a photo that is written into a page is cleaned too', async () => {
  const photo = `<img src="data:image/jpeg;base64,${locatedPhoto().toString('base64')}"/>`;
  const { 'OPS/cover.jpg': _cover, ...parts } = epubParts();
  parts['OPS/page one.xhtml'] =
    `<html xmlns="http://www.w3.org/1999/xhtml"><body>${photo}</body></html>`;
  expect((await cleaned(zipOf(parts))).removed).toContain('location');
});
