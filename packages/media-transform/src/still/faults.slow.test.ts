// The picture rows of the shared set of files that once got a wrong result.
import { fixedProfile } from '@buzz/media-validation/codec';
import { hasProgram, hasSharedFolder, sharedPath } from '@buzz/test-support';
import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { byFfmpeg, cleaned, expectClose, firstPixel } from '../../test/stills.ts';
import { makePreview } from '../index.ts';

const sample = (name) => readFileSync(sharedPath('faults', name));
const rgbaOf = (file) =>
  sharp(file, { animated: true, ignoreIcc: true }).ensureAlpha().raw().toBuffer();

async function hasMagenta(file) {
  const pixels = new Uint32Array(new Uint8Array(await rgbaOf(file)).buffer);
  return pixels.some((pixel) => (pixel & 0xffffff) === 0xff00ff);
}

describe.skipIf(!hasSharedFolder || !hasProgram('ffmpeg')).each(['standard', 'buzz'])(
  'under %s',
  (policy) => {
    const result = async (name) => (await cleaned(sample(name), { policy })).bytes;

    test('adobe-rgb-by-exif.jpg shows its green', async () => {
      const green = await sharp(await result('adobe-rgb-by-exif.jpg'))
        .extract({ left: 48, top: 32, width: 1, height: 1 })
        .raw()
        .toBuffer();
      expectClose([...green], [40, 180, 70], 6);
    });

    test.each(['erased.png', 'erased.webp'])(
      '%s loses its text, and no visible pixel',
      async (name) => {
        const after = await result(name);
        expect([await hasMagenta(sample(name)), await hasMagenta(after)]).toEqual([true, false]);
        const onWhite = (file) => sharp(file).flatten({ background: 'white' }).raw().toBuffer();
        expect((await onWhite(after)).equals(await onWhite(sample(name)))).toBe(true);
      },
    );

    test('hidden-default.png keeps only its three frames', async () => {
      const [before, after] = [sample('hidden-default.png'), await result('hidden-default.png')];
      expect([await hasMagenta(before), await hasMagenta(after)]).toEqual([true, false]);
      const [frames, first] = [byFfmpeg(before), await rgbaOf(after)];
      expect([frames.length, byFfmpeg(after).equals(frames), frames.indexOf(first)]).toEqual([
        3 * first.length,
        true,
        0,
      ]);
    });

    test('gamma-linear.png has a thumbnail that looks like it', async () => {
      const { thumbnail } = await makePreview(await result('gamma-linear.png'));
      expectClose(await firstPixel(thumbnail), [128, 128, 128]);
    });

    test('palette-p3.png keeps its colours and its size', async () => {
      const [before, after] = [sample('palette-p3.png'), await result('palette-p3.png')];
      expect(after.length).toBeLessThan(before.length + 1000);
      const [expected, actual] = await Promise.all(
        [before, after].map((file) => sharp(file).removeAlpha().raw().toBuffer()),
      );
      expect(actual.filter((value, at) => Math.abs(value - expected[at]) > 3)).toHaveLength(0);
    });

    test.each(['other-scan.tiff', 'other-paint.bmp'])(
      '%s becomes a PNG of the same pixels',
      async (name) => {
        const { bytes, file } = await cleaned(sample(name), { policy });
        expect([file.mimeType, (await rgbaOf(bytes)).equals(byFfmpeg(sample(name)))]).toEqual([
          'image/png',
          true,
        ]);
      },
    );

    test('other-animated.avif becomes a video of ten frames', async () => {
      const { bytes, file, close } = await cleaned(sample('other-animated.avif'), { policy });
      await close();
      expect([file.durationSecs, byFfmpeg(bytes).length]).toEqual([
        1,
        10 * 4 * file.width * file.height,
      ]);
    });
  },
);

test.skipIf(!hasSharedFolder)(
  'animated-p3.webp keeps its frames and its colour space',
  async () => {
    const { bytes } = await cleaned(sample('animated-p3.webp'));
    expect((await sharp(bytes).metadata()).icc).toEqual(Buffer.from(fixedProfile('Display P3')));
    expect((await rgbaOf(bytes)).equals(await rgbaOf(sample('animated-p3.webp')))).toBe(true);
  },
);
