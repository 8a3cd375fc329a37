import { validate } from '@buzz/media-validation';
import { clean } from '@buzz/media-validation/clean';
import { locatedPhoto } from '@buzz/test-support/documents';
import { expect, test } from 'vitest';
import { cleaned, policy } from '../../../test/cleaning.ts';
import { withDocuments } from '../../index.ts';

const report = (photo) =>
  Buffer.from(
    `<!doctype html><!-- A note --><p>Größe<br><img src="data:image/jpeg;base64,${photo.toString('base64')}">
    <script>icon = 'data:image/svg+xml,%3Csvg%3E%3Cg ' + shapes + '%3C/svg%3E'</script>`,
  );
const STORED = { kind: 'attachment', mimeType: 'application/octet-stream', ext: 'html' };

test('the photo in a report loses its location, and every other byte stays', async () => {
  const original = report(locatedPhoto());
  expect((await validate(original, { policy })).refusals[0].code).toBe('location_found');

  const { content, removed, file } = await clean(original, { policy });
  const bytes = Buffer.from(await content.read(0, content.size));
  expect(bytes).toEqual(report((await cleaned(locatedPhoto())).bytes));
  expect([removed.includes('location'), file]).toEqual([true, STORED]);
  expect(await clean(bytes, { policy })).toEqual({ status: 'attachment', file: STORED });
  expect(await validate(bytes, { policy })).toEqual({ ok: true, file: STORED });
});

const signed = (author, place, fromWord) => `<html><head>
  <META CONTENT=${author} Name='Author'><meta name=geo.position content=${place}>
  <meta name="description" content="It's > 1"><meta name=x content=it's>
  <!--[if gte mso 9]><xml><o:LastAuthor>${fromWord}</o:LastAuthor></xml><![endif]-->
  <script>tag = '<meta name="author" content="' + name + '">'</script>
  <meta property="article:author" content=${author} /></head>By Ann`;

test('what says who wrote a page and where is emptied, and scripts and text stay', async () => {
  const original = Buffer.from(signed('"Åsa <a@example.com>"', '48.85;2.29', 'Bo'));
  expect((await validate(original, { policy })).refusals[0].code).toBe('location_found');
  const { content, found } = await clean(original, { policy });
  const bytes = Buffer.from(await content.read(0, content.size));
  expect(String(bytes)).toBe(signed('""', '""', ''));
  expect(found.map(({ kind, value }) => `${kind} ${value}`)).toEqual([
    'location 48.85;2.29',
    'author Åsa <a@example.com>',
    'author Bo',
  ]);
  expect(await clean(bytes, { policy })).toEqual({ status: 'attachment', file: STORED });
});

test('the policy buzz still refuses HTML', async () => {
  const { refusal } = await clean(report(locatedPhoto()), { policy: withDocuments('buzz') });
  expect(refusal.code).toBe('forbidden_type');
});

async function emptied(page) {
  const { content } = await clean(page, { policy });
  return Buffer.from(await content.read(0, content.size));
}

const marked = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test.for([
  ['after a comment that names a script', (page) => Buffer.from(`<!-- <script> last -->${page}`)],
  ['in UTF-16', marked],
  ['in big-endian UTF-16', (page) => marked(page).swap16()],
])('they are emptied %s', async ([, saved]) => {
  const original = saved(signed('"Åsa"', '48.85;2.29', 'Bo'));
  expect((await validate(original, { policy })).refusals[0].code).toBe('location_found');
  expect(await emptied(original)).toEqual(saved(signed('""', '""', '')));
});

test.for(['{{ page.meta["author"] }}', '<?= $author ?>', '<%= author %>', '${author}'])(
  'a template keeps its %s',
  async (code) => {
    const template = Buffer.from(`<html><meta name="author" content="${code}"></html>`);
    expect(await clean(template, { policy })).toEqual({ status: 'attachment', file: STORED });
  },
);

test('a region is emptied, but is no reason to refuse a page', async () => {
  const page = (region) => Buffer.from(`<html><meta name="geo.region" content="${region}"></html>`);
  expect((await validate(page('US'), { policy })).ok).toBe(true);
  expect(await emptied(page('US'))).toEqual(page(''));
});
