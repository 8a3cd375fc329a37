import { fixture, hasProgram } from '@buzz/test-support';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { bytes, u32 } from '../../../test/files.ts';
import { expectStripped, tagsOf } from '../../../test/pictures.ts';
import { clean } from '../../clean/index.ts';

const heic = fixture('refused/phone.heic');

test("a HEIC loses its EXIF, its encoder's settings and a video after it", async () => {
  const video = fixture('video.mp4');
  const { stripped, found, removed } = await expectStripped(
    bytes(heic, u32(8 + video.length), 'mpvd', video),
  );
  expect(found).toContainEqual({ kind: 'location', value: '0.000278, 0.000278' });
  expect(removed).toContain('embedded_video');
  expect(['Example', 'x265', 'Exif', 'mpvd'].filter((word) => stripped.includes(word))).toEqual([]);
});

test.skipIf(!hasProgram('exiftool'))(
  'exiftool finds only the picture in a stripped HEIC',
  async () => {
    const tags = tagsOf((await expectStripped(heic)).stripped);
    expect(tags).toMatchObject({
      'File:ImageWidth': 1200,
      'ICC_Profile:ProfileDescription': 'Display P3',
    });
    expect(
      Object.keys(tags).filter((name) => /^(?:IFD|Exif|GPS|XMP)\w*:(?!ExifToolV)/.test(name)),
    ).toEqual([]);
  },
);

test('a turned AVIF with alpha decodes the same once it is stripped', async () => {
  const original = await sharp(fixture('transparent.png'))
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD0: { Artist: 'SECRET' } })
    .avif({ effort: 0 })
    .toBuffer();
  const { stripped, found } = await expectStripped(original);
  expect([stripped.includes('SECRET'), found]).toEqual([
    false,
    [{ kind: 'author', value: 'SECRET' }],
  ]);
  const shown = (file) => sharp(file).raw().toBuffer({ resolveWithObject: true });
  expect(await shown(stripped)).toEqual(await shown(original));
});

test.each([100, heic.length >> 1])('a HEIC that ends at byte %i is cut short', async (length) => {
  expect((await clean(heic.subarray(0, length))).refusal.code).toBe('truncated_file');
});
