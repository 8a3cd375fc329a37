import { validate } from '@buzz/media-validation';
import { clean } from '@buzz/media-validation/clean';
import { hasProgram } from '@buzz/test-support';
import { locatedPhoto, svgText } from '@buzz/test-support/documents';
import { expect, test } from 'vitest';
import { cleaned, outcomeOf, policy, shell } from '../../../test/cleaning.ts';
import { withDocuments } from '../../index.ts';

const drawn = (file) => shell('rsvg-convert a.svg', { 'a.svg': file }).text;
const drawing = (body) => `<svg xmlns="http://www.w3.org/2000/svg">${body}</svg>`;

test.skipIf(!hasProgram('rsvg-convert')).each([
  ['UTF-8', Buffer.from(svgText())],
  ['a byte order mark and CRLF', Buffer.from(`\ufeff${svgText().replaceAll('\n', '\r\n')}`)],
  [
    'Latin-1',
    Buffer.from(svgText().replace('UTF-8', 'ISO-8859-1').replace('&#233;', 'é'), 'latin1'),
  ],
  ['UTF-16', Buffer.from(`\ufeff${svgText().replace('UTF-8', 'UTF-16')}`, 'utf16le')],
])('a drawing in %s loses its metadata, and is drawn the same', async (_, original) => {
  const { bytes, removed, file } = await cleaned(original);
  expect(bytes.toString()).not.toMatch(/SECRET|inkscape/);
  expect(bytes.toString()).toContain('<title>The site</title>');
  expect(removed).toContain('location');
  expect(file).toEqual({ kind: 'attachment', mimeType: 'application/octet-stream', ext: 'svg' });
  expect(drawn(bytes)).toBe(drawn(svgText()));
  expect((await validate(original, { policy })).refusals[0].code).toBe('location_found');
});

const base64 = locatedPhoto().toString('base64');
test.each([
  ['a style', `<style>a { fill: url(data:image/jpeg;base64,${base64}) }</style>`],
  [
    'escaped quotes',
    `<g style="fill: url(&quot;data:;base64,${base64.replaceAll('=', '')}&quot;)"/>`,
  ],
  [
    'percent escapes',
    `<image href='data:image/jpeg,${locatedPhoto().toString('hex').replace(/../g, '%$&')}'/>`,
  ],
])('a photo in %s is cleaned', async (_, body) => {
  const photo = (await cleaned(locatedPhoto())).bytes.toString('base64');
  const expected = body.replace(/(;base64)?,[\w+/=%]+/, `;base64,${photo}`);
  expect((await cleaned(drawing(body))).bytes.toString()).toBe(drawing(expected));
});

test('the policy buzz still refuses SVG', async () => {
  const { refusal } = await clean(Buffer.from(svgText()), { policy: withDocuments('buzz') });
  expect(refusal.code).toBe('forbidden_type');
});

test('a drawing whose root lies within a damaged instruction is refused', async () => {
  expect(await outcomeOf('<?a ?\0><svg b="?>"><s/><s></svg>')).toMatch(/^malformed_file/);
});

test('a zero byte may follow the markup, but not stand in it', async () => {
  expect(await outcomeOf(`${drawing('<!-- a -->')}\0`)).toBe('cleaned');
  expect(await outcomeOf(drawing('<!-- \0 -->'))).toMatch(/^malformed_file: .*zero byte/);
});
