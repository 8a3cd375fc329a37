import { toByteSource, validate } from '@buzz/media-validation';
import { fixture, hasProgram } from '@buzz/test-support';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { folder, HEVC, make, save } from '../../test/videos.ts';
import { makePoster } from './index.ts';

const posterOf = (file, options) =>
  makePoster(toByteSource(file), { tempFolder: folder, ...options });

async function colourOf({ thumbnail }) {
  const { channels } = await sharp(thumbnail).stats();
  return channels.map(({ mean }) => Math.round(mean / 255)).join('');
}

/** One colour for a second, and then green. */
const opening = (colour) =>
  `-f lavfi -i color=lime:size=640x360:rate=20:duration=2,drawbox=color=${colour}:t=fill:enable='lt(t,1)' -preset ultrafast`;

test.each([false, 'no-such-program'])('with ffmpeg %s there is none', async (ffmpeg) => {
  expect(await posterOf(fixture('video.mp4'), { ffmpeg })).toBeUndefined();
});

describe.skipIf(!hasProgram('ffmpeg'))('a poster', () => {
  test.each([
    ['the first frame', `${opening('red')} -g 10`, '100'],
    ['a later key frame, after black', `${opening('black')} -g 10`, '010'],
    ['a frame after black, where the only key frame is black', opening('black'), '010'],
    ['black, where there is nothing else', `${opening('black')} -t 0.5`, '000'],
    [
      'HDR',
      `${opening('black')} -pix_fmt yuv420p10le -color_trc arib-std-b67 -color_primaries bt2020 -colorspace bt2020nc ${HEVC}`,
      '010',
    ],
  ])('shows %s', async (_, options, colour) => {
    const poster = await posterOf(make('mp4', options));
    expect(await colourOf(poster)).toBe(colour);
    expect(poster.blurhash).toHaveLength(28);
    expect((await validate(poster.thumbnail)).file).toMatchObject({ width: 320, height: 180 });
  });

  test('never shows a frame that an edit list hides', async () => {
    const trimmed = make('mp4', `-ss 1.2 -i ${save(make('mp4', opening('red')))} -c copy`);
    expect(await colourOf(await posterOf(trimmed))).toBe('010');
  });

  test('is upright', async () => {
    const turned = Buffer.from(fixture('video.mp4'));
    turned.write('000000000001000000000000ffff000000000000', turned.indexOf('tkhd') + 44, 'hex');
    const { thumbnail } = await posterOf(turned);
    expect(await sharp(thumbnail).metadata()).toMatchObject({ width: 90, height: 160 });
  });

  test('is absent where no frame decodes', async () => {
    const damaged = Buffer.from(fixture('video.mp4'));
    expect(await posterOf(damaged.fill(0, damaged.indexOf('mdat') + 4))).toBeUndefined();
  });
});
