import { policyOf } from '@buzz/media-validation';
import { fixture } from '@buzz/test-support';
import { deflateSync } from 'node:zlib';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import {
  cleaned as cleanedBy,
  expectClose,
  firstPixel,
  flat,
  meanDifference,
  refusalOf,
  withChunk,
} from '../../test/stills.ts';
import { profileFor } from './cicp-profile.ts';
import { recolourInPlace } from './recolour.ts';
import { redraw } from './redraw.ts';

/** Under `standard`, most of these pictures would keep their pixels. */
const cleaned = (original) => cleanedBy(original, { policy: 'buzz' });

const picture = fixture('transparent.png');
const pixels = (image) => image.raw().toBuffer({ resolveWithObject: true });

test.each([2, 3, 4, 5, 6, 7, 8])(
  'orientation %i gives a PNG exactly the pixels that libvips shows',
  async (orientation) => {
    const original = await sharp(picture).withMetadata({ orientation }).png().toBuffer();
    const { bytes, changes } = await cleaned(original);
    const [actual, expected] = [
      await pixels(sharp(bytes)),
      await pixels(sharp(original, { autoOrient: true, ignoreIcc: true })),
    ];
    expect([actual.info.width, changes]).toEqual([expected.info.width, ['turned']]);
    expect(actual.data.equals(expected.data)).toBe(true);
  },
);

test.each([
  ['jpeg', {}, 'image/jpeg', 3],
  ['png', {}, 'image/png', 4],
  ['webp', {}, 'image/webp', 4],
  ['webp', { lossless: true }, 'image/webp', 4],
])(
  'Display P3 in %s %j becomes sRGB in the same format',
  async (format, options, mimeType, channels) => {
    const colour = flat({ r: 200, g: 60, b: 40, alpha: 0.5 }, { channels });
    const original = await colour.withIccProfile('p3').toFormat(format, options).toBuffer();
    const { bytes, file, changes, removed } = await cleaned(original);
    expect([file.mimeType, changes, removed[0]]).toEqual([
      mimeType,
      ['recoloured'],
      'colour_profile',
    ]);
    expect(bytes.includes('VP8L')).toBe(options.lossless === true);
    expectClose(await firstPixel(bytes), [200, 60, 40, 128].slice(0, channels), 3);
    expect((await cleaned(bytes)).bytes).toEqual(bytes);
  },
);

test('CMYK becomes the RGB that libvips shows', async () => {
  const original = await flat('#508070')
    .withIccProfile('cmyk')
    .toColourspace('cmyk')
    .jpeg()
    .toBuffer();
  const { bytes } = await cleaned(original);
  expect((await sharp(bytes).metadata()).space).toBe('srgb');
  expect(await meanDifference(bytes, original)).toBeLessThan(2);
});

// The expected values are worked out from the standards' own matrices and curves.
test.each([
  ['Display P3', [12, 13], [200, 100, 50], [215, 93, 31]],
  ['linear light', [1, 8], [55, 55, 55], [128, 128, 128]],
  ['PQ at 50 nits', [9, 16], [112, 112, 112], [135, 135, 135]],
  ['PQ at its brightest', [9, 16], [255, 255, 255], [254, 254, 254]],
  ['HLG at 18% grey', [9, 18], [97, 97, 97], [101, 101, 101]],
])('a PNG whose cICP names %s is converted', async (_, codes, [r, g, b], expected) => {
  const original = withChunk(await flat({ r, g, b }).png().toBuffer(), 'cICP', [...codes, 0, 1]);
  expectClose(await firstPixel((await cleaned(original)).bytes), expected);
});

test.each([
  ['rgb16', [12, 13], [200, 100, 50], [215, 93, 31], 'ushort'],
  ['b-w', [1, 8], [55, 55, 55], [128, 128, 128], 'uchar'],
  ['grey16', [1, 8], [55, 55, 55], [128, 128, 128], 'uchar'],
])(
  'a %s PNG with a profile is converted',
  async (space, [primaries, transfer], [r, g, b], expected, depth) => {
    const profile = profileFor({ primaries, transfer }, space !== 'rgb16');
    const png = await flat({ r, g, b }).toColourspace(space).png().toBuffer();
    // A plain power curve would become a gAMA chunk, so code points name the grey ones.
    const original =
      space === 'rgb16'
        ? withChunk(png, 'iCCP', Buffer.concat([Buffer.from('p\0\0'), deflateSync(profile)]))
        : withChunk(png, 'cICP', [primaries, transfer, 0, 1]);
    const { bytes } = await cleaned(original);
    expectClose(await firstPixel(bytes), expected);
    expect((await sharp(bytes).metadata()).depth).toBe(depth);
  },
);

test('a turned PNG keeps its 16 bits, its gamma and its snapshot', async () => {
  const exif = Buffer.from('4d4d002a00000008000101120003000000010006000000000000', 'hex');
  const chromaticities = Buffer.from(
    Uint32Array.of(31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000).buffer,
  ).swap32();
  const samples = Uint16Array.of(51234, 25001, 13007);
  const png = await sharp(samples, { raw: { width: 1, height: 1, channels: 3 } })
    .toColourspace('rgb16')
    .png()
    .toBuffer();
  const chunks = [
    ['eXIf', exif],
    ['gAMA', [0, 0, 0xc3, 0x50]],
    ['cHRM', chromaticities],
    ['tEXt', Buffer.from('buzz_team_snapshot\0{}')],
  ];
  const { bytes, changes } = await cleaned(
    chunks.reduce((file, [type, payload]) => withChunk(file, type, payload), png),
  );
  expect(changes).toEqual(['turned']);
  expect(
    ['eXIf', 'gAMA', 'cHRM', 'buzz_team_snapshot'].filter((word) => bytes.includes(word)),
  ).toEqual(['gAMA', 'cHRM', 'buzz_team_snapshot']);
  const stored = await sharp(bytes, { ignoreIcc: true })
    .toColourspace('rgb16')
    .raw({ depth: 'ushort' })
    .toBuffer();
  expect(stored).toEqual(Buffer.from(samples.buffer));
});

test('a turned 48 MP JPEG shrinks to just fit', async () => {
  const original = await sharp(fixture('photo.jpg'))
    .resize(8000, 6000, { kernel: 'nearest' })
    .withMetadata({ orientation: 6 })
    .jpeg({ optimiseCoding: false })
    .toBuffer();
  const { bytes, file, changes } = await cleaned(original);
  expect([file.width, file.height, changes]).toEqual([4330, 5773, ['turned', 'scaled']]);
  expect(
    await meanDifference(bytes, await sharp(fixture('photo.jpg')).rotate(90).toBuffer()),
  ).toBeLessThan(2);
});

test.each([
  [
    'damaged pixels',
    async () =>
      Buffer.concat([fixture('refused/phone.jpg').subarray(0, 9000), Buffer.of(0xff, 0xd9)]),
    'does not decode',
  ],
  [
    'an unknown colour space',
    async () => withChunk(await flat('red').png().toBuffer(), 'cICP', [99, 13, 0, 1]),
    'primaries 99',
  ],
])('%s are refused', async (_, make, words) => {
  expect(await refusalOf(await make(), { policy: 'buzz' })).toEqual({
    code: 'undecodable_image',
    message: expect.stringContaining(words),
  });
});

test.each([
  ['HDR', Uint16Array, 16, { width: 1100, height: 1000, channels: 3, premultiplied: false }],
  ['premultiplied', Uint8Array, 13, { width: 50, height: 40, channels: 4, premultiplied: true }],
])('%s pixels get the same colours in strips as whole', async (_, Samples, transfer, layout) => {
  const data = new Samples(layout.width * layout.height * layout.channels);
  for (let at = 0; at < data.length; at++) data[at] = at / 97 + 50 * (at % layout.channels);
  const drawing = {
    ...layout,
    source: { ...layout, data },
    profile: profileFor({ primaries: 9, transfer }),
    target: 'p3',
    isDeep: Samples === Uint16Array,
    convertsColours: true,
    turns: 1,
    coding: { format: layout.channels === 4 ? 'png' : 'jpeg' },
  };
  const whole = await redraw(drawing, policyOf({}));
  const inStrips = await redraw(await recolourInPlace(drawing), policyOf({}));
  expect(Buffer.compare(inStrips, whole)).toBe(0);
});
