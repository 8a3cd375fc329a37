import { hasProgram } from '@buzz/test-support';
import { odtParts, zipOf } from '@buzz/test-support/documents';
import { expect, test } from 'vitest';
import { cleaned, outcomeOf, tellingMembers, unzipped } from '../../../test/cleaning.ts';

test.skipIf(!hasProgram('unzip'))(
  'a text loses its metadata, and keeps what its layout needs',
  async () => {
    const { bytes, remarks } = await cleaned(zipOf({ ...odtParts(), 'unlisted.txt': 'SECRET' }));
    const parts = unzipped(bytes);
    expect(tellingMembers(parts)).toEqual([]);
    expect(bytes.toString('latin1', 30, 77)).toBe(
      'mimetypeapplication/vnd.oasis.opendocument.text',
    );
    expect(String(parts['META-INF/manifest.xml'])).not.toMatch(/Thumbnails|Versions/);
    expect(String(parts['meta.xml'])).toContain(
      '<office:meta><meta:generator>Writer</meta:generator></office:meta>',
    );
    expect(String(parts['settings.xml'])).toContain('PrinterIndependentLayout');
    expect(String(parts['content.xml'])).toMatch(
      /Author 1.*Gone.*text:fixed="true">Minutes.*Author 1.*Agreed.*"\.\.\/plan.odt"/,
    );
    expect(remarks).toEqual([
      expect.stringContaining('deletions'),
      expect.stringContaining('comments'),
    ]);
  },
);

test('a text with a password goes as it is, and a signed one is stopped', async () => {
  const manifest = '<manifest><file-entry><encryption-data/></file-entry></manifest>';
  expect(await outcomeOf(zipOf({ ...odtParts(), 'META-INF/manifest.xml': manifest }))).toBe(
    'attachment',
  );
  const signedBy = (body) =>
    zipOf({ ...odtParts(), 'META-INF/documentsignatures.xml': `<all>${body}</all>` });
  expect(await outcomeOf(signedBy('<Signature/>'))).toMatch(
    /^cannot_clean: The document is signed/,
  );
  expect(await outcomeOf(signedBy(''))).toBe('cleaned');
});
