import { fixture } from '@buzz/test-support';
import { createHash } from 'node:crypto';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { bytes, overwrite, pngChunk, u32 } from '../../test/files.ts';
import { expectCleaned, iccChunk, iccProfile, inPng } from '../../test/pictures.ts';
import { effectOfProfile, fixedProfile, WIDE_SPACES } from './colour-spaces.ts';
import { anonymousProfile } from './icc-writer.ts';

const [srgb, p3, cmyk] = await Promise.all(['srgb', 'p3', 'cmyk'].map(iccProfile));

/** Points the named tags at new contents. */
function withTags(profile, names, contents) {
  const pointed = names.reduce(
    (file, name) =>
      overwrite(file, file.indexOf(name, 128) + 4, u32(profile.length, contents.length)),
    profile,
  );
  return overwrite(bytes(pointed, contents), 0, u32(pointed.length + contents.length));
}

const withCurve = (curve) => withTags(srgb, ['rTRC', 'gTRC', 'bTRC'], curve);
const power = (gamma) => withCurve(bytes('para', u32(0, 0, Math.round(gamma * 65536))));
const table = (toLight) =>
  withCurve(
    bytes(
      'curv',
      u32(0, 1024),
      ...Array.from({ length: 1024 }, (_, at) =>
        u32(Math.round(65535 * toLight(at / 1023))).subarray(2),
      ),
    ),
  );
const named = (profile, name) =>
  withTags(profile, ['desc'], bytes('desc', u32(0, name.length), name));

test.each([
  ['sRGB', srgb, 'rgb', 'none'],
  ['sRGB under the name of a monitor', named(srgb, 'Color LCD'), 'rgb', 'none'],
  [
    'sRGB as a table',
    table((v) => (v < 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)),
    'rgb',
    'none',
  ],
  ['Display P3 under the name of sRGB', named(p3, 'sRGB IEC61966-2.1'), 'rgb', 'wide'],
  [
    'the primaries of Display P3 with a calibrated curve',
    withTags(p3, ['gTRC'], bytes('para', u32(0, 0, 2 * 65536))),
    'rgb',
    'other',
  ],
  ['linear light with the primaries of sRGB', power(1), 'rgb', 'gamma'],
  ['a lifted black', table((v) => 0.05 + 0.95 * v ** 2.2), 'rgb', 'other'],
  [
    'sRGB beside a lookup table',
    overwrite(srgb, srgb.indexOf('cprt', 128), 'A2B0'),
    'rgb',
    'other',
  ],
  ['CMYK', cmyk, 'cmyk', 'other'],
  ['CMYK on an RGB picture', cmyk, 'rgb', 'none'],
  ['a cut profile', p3.subarray(0, 140), 'rgb', 'none'],
])('%s', (_, profile, model, kind) => {
  expect(effectOfProfile(profile, model).kind).toBe(kind);
});

test("a PNG says a monitor's plain gamma in its own chunks, and keeps its pixels", () => {
  const png = fixture('transparent.png');
  const chromaticities = u32(31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000);
  expect(expectCleaned(inPng(png, iccChunk(power(2)))).content).toEqual(
    inPng(png, pngChunk('gAMA', u32(50000)), pngChunk('cHRM', chromaticities)),
  );
  expect(expectCleaned(inPng(png, iccChunk(power(2.2)))).content).toEqual(png);
});

const inSrgb = (profile, [r, g, b]) =>
  sharp({ create: { width: 1, height: 1, channels: 3, background: { r, g, b } } })
    .png()
    .toBuffer()
    .then((png) =>
      sharp(inPng(png, iccChunk(profile)))
        .raw()
        .toBuffer(),
    );

// The expected values are worked out from each standard's own matrix and curve.
test.each([
  ['Display P3', [200, 100, 50], [215, 93, 31]],
  ['Adobe RGB', [107, 179, 80], [40, 180, 70]],
  ['Rec. 2020', [128, 128, 128], [140, 140, 140]],
  ['ProPhoto', [128, 128, 128], [146, 146, 146]],
])('Little CMS shows our %s as its standard says', async (space, stored, expected) => {
  const shown = await inSrgb(fixedProfile(space), stored);
  expect(expected.map((value, at) => Math.abs(value - shown[at]) <= 4)).toEqual([true, true, true]);
  expect(effectOfProfile(fixedProfile(space), 'rgb')).toEqual({ kind: 'wide', space });
});

test('the fixed profiles never change, since other versions must accept them', () => {
  const hash = (space) =>
    createHash('sha256').update(fixedProfile(space)).digest('hex').slice(0, 16);
  expect(WIDE_SPACES.map(hash)).toMatchInlineSnapshot(`
    [
      "817adb6628f63bbb",
      "45048a2adf29c003",
      "aac1d988512eec75",
      "9033803273938a57",
    ]
  `);
});

test("an unknown profile keeps its colours, and loses its maker's words", async () => {
  const monitor = overwrite(named(power(1.5), 'DELL U2515H S/N 4711'), 48, 'DELLU251');
  const bare = anonymousProfile(monitor);
  expect(Buffer.from(bare).includes('DELL')).toBe(false);
  expect(await inSrgb(bare, [90, 120, 40])).toEqual(await inSrgb(monitor, [90, 120, 40]));
  expect(await inSrgb(bare, [90, 120, 40])).not.toEqual(Buffer.of(90, 120, 40));
  expect(anonymousProfile(bare)).toEqual(bare);
});
