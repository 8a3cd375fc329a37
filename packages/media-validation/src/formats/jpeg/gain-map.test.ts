import { fixture, hasProgram } from '@buzz/test-support';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { bytes, overwrite } from '../../../test/files.ts';
import { grey, map, picture, ultraHdr, xmp } from '../../../test/gain-maps.ts';
import { expectCleaned, inJpeg, pixelsOf, tagsOf } from '../../../test/pictures.ts';
import { validateImage } from '../../index.ts';

const byLibultrahdr = fixture('refused/ultra-hdr.jpg');

const mapIn = (file) => file.subarray(file.lastIndexOf(bytes([0xff, 0xd8, 0xff])));

test('libultrahdr finds the same map in its own file once it is cleaned', async () => {
  const { content, removed } = expectCleaned(byLibultrahdr);
  const [before, after] = await Promise.all(
    [byLibultrahdr, content].map((file) => sharp(file).metadata()),
  );
  expect(await pixelsOf(after.gainMap.image)).toEqual(await pixelsOf(before.gainMap.image));
  expect(removed).not.toContain('gain_map');
  const iso = (file) => {
    const at = file.lastIndexOf('urn:iso');
    return file.subarray(at, at + file.readUInt16BE(at - 2) - 2);
  };
  expect(iso(content)).toEqual(iso(byLibultrahdr));
  expect(expectCleaned(content)).toMatchObject({ content, removed: [] });
});

test.skipIf(!hasProgram('exiftool'))(
  "only the standard's own numbers stay, and they do not change",
  async () => {
    const { content } = expectCleaned(ultraHdr());
    const tags = tagsOf(content);
    expect(content.includes('SECRET')).toBe(false);
    expect(content.subarray(tags['MPImage2:MPImageStart'])).toEqual(mapIn(content));
    expect(tags['MPImage2:MPImageLength']).toBe(mapIn(content).length);
    expect(tagsOf(mapIn(content))).toMatchObject({
      'XMP-hdrgm:GainMapMin': [-0.25, -0.5, 0],
      'XMP-hdrgm:GainMapMax': 2.656715,
      'XMP-hdrgm:HDRCapacityMax': 2.5,
    });
    expect(await pixelsOf(mapIn(content))).toEqual(await pixelsOf(grey));
  },
);

test.each([
  ['a stale index', { offsetError: -300 }],
  ["a stale index, and the map at the file's end", { offsetError: 7, between: 'SECRET' }],
  ['a video after the map', { after: fixture('video.mp4') }],
])('%s gives the same file', (_, layout) => {
  expect(expectCleaned(ultraHdr(layout)).content).toEqual(expectCleaned(ultraHdr()).content);
});

test.each([
  ['is cut short', ultraHdr({ gainMap: map.subarray(0, -20) }), {}],
  [
    'has a number that is none',
    ultraHdr({ gainMap: inJpeg(grey, xmp('g:GainMapMax="Oslo"')) }),
    {},
  ],
  ['the policy has no room for', ultraHdr(), { policy: 'buzz' }],
])('a map that %s goes, and the report says so', (_, original, options) => {
  expect(expectCleaned(original, options)).toMatchObject({
    content: picture,
    removed: expect.arrayContaining(['gain_map']),
  });
});

describe.each([
  ['Ultra HDR', ultraHdr()],
  ['ISO 21496-1', byLibultrahdr],
])('a cleaned %s file', (_, original) => {
  const { content } = expectCleaned(original);

  test('is refused if any byte of a template changes', () => {
    const labels = /http:\/\/ns\.adobe\.com\/xap|urn:iso|MPF\0/g;
    const segments = [...content.toString('latin1').matchAll(labels)].map(({ index, 0: label }) => {
      const end = index - 2 + content.readUInt16BE(index - 2);
      // The ISO parameters end in binary fractions, which may be any.
      return [index - 4, label === 'urn:iso' ? Math.min(end, index + 32) : end];
    });
    expect(segments.length).toBeGreaterThanOrEqual(3);
    const accepted = [];
    for (const [start, end] of segments) {
      for (let at = start; at < end; at++)
        if (validateImage(overwrite(content, at, [content[at] ^ 0x40])).ok) accepted.push(at);
    }
    expect(accepted).toEqual([]);
  });

  test.each([
    ['bytes follow its map', bytes(content, 'x')],
    ['its map is gone', content.subarray(0, -mapIn(content).length)],
    [
      'its map has a comment in place of a table',
      overwrite(content, content.lastIndexOf(bytes([0xff, 0xdb])) + 1, [0xfe]),
    ],
  ])('is refused if %s', (_case, file) => {
    expect(validateImage(file).refusals[0].code).toBe('metadata_forbidden');
  });
});
