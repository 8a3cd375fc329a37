import { fixture, hasProgram } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { expectStripped, tagsOf } from '../../../test/pictures.ts';
import { clean } from '../../clean/index.ts';

const small = (name = 'progressive.jpg') => sharp(fixture(name), { animated: true });
const shown = (file) => sharp(file, { pages: -1 }).raw().toBuffer();
const XMP =
  '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/" photoshop:City="SECRET"/></rdf:RDF></x:xmpmeta>';

test.each([
  ['LZW', small(), { compression: 'lzw' }],
  ['JPEG', small(), { compression: 'jpeg' }],
  [
    'tiles',
    small('transparent.png'),
    { compression: 'deflate', tile: true, tileWidth: 16, tileHeight: 16 },
  ],
  ['BigTIFF', small(), { compression: 'packbits', bigtiff: true }],
  ['a fax', small().toColourspace('b-w'), { compression: 'ccittfax4', bitdepth: 1 }],
  ['16 bits', small().toColourspace('rgb16'), { compression: 'none' }],
  ['CMYK', small().withIccProfile('cmyk').toColourspace('cmyk'), { compression: 'lzw' }],
  ['three pages', small('animated.gif'), { compression: 'lzw' }],
])('a TIFF with %s is stripped, and libtiff shows the same', async (_, image, options) => {
  const original = await image.withXmp(XMP).tiff(options).toBuffer();
  const { stripped, found } = await expectStripped(original);
  expect(found).toContainEqual({ kind: 'location', value: 'SECRET' });
  expect(stripped.includes('SECRET')).toBe(false);
  expect((await shown(stripped)).equals(await shown(original))).toBe(true);
});

const tagged = (...tags) =>
  execFileSync('exiftool', ['-q', '-m', ...tags, '-'], { input: fixture('refused/picture.tif') });

test.skipIf(!hasProgram('exiftool'))(
  "a TIFF's own tags go, and its orientation stays",
  async () => {
    const original = tagged(
      '-Artist=SECRET',
      '-GPSLatitude=48.8',
      '-IPTC:City=SECRET',
      '-Orientation#=6',
    );
    const { stripped, removed } = await expectStripped(original);
    expect(removed).toEqual(['location', 'author']);
    expect(stripped.includes('SECRET')).toBe(false);
    const tags = tagsOf(stripped);
    expect([tags['IFD0:Orientation'], tags['GPS:GPSLatitude']]).toEqual([6, undefined]);
  },
);

test.skipIf(!hasProgram('exiftool'))('a raw photo is not taken for its preview', async () => {
  expect((await clean(tagged('-DNGVersion=1.4.0.0'))).refusal.code).toBe('unsupported_type');
});
