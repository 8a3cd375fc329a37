import { fixture } from '@buzz/test-support';
import { expect, test } from 'vitest';
import { bytes, overwrite, pngChunk, u32 } from '../../test/files.ts';
import { expectCleaned, iccChunk, iccProfile, inPng } from '../../test/pictures.ts';
import { effectOfProfile } from './icc.ts';

const [srgb, p3, cmyk] = await Promise.all(['srgb', 'p3', 'cmyk'].map(iccProfile));

/** Points the named tags at new contents. */
function withTags(profile, names, contents) {
  const pointed = names.reduce(
    (file, name) =>
      overwrite(file, file.indexOf(name, 128) + 4, u32(profile.length, contents.length)),
    profile,
  );
  return bytes(pointed, contents);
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
  ['Display P3 under the name of sRGB', named(p3, 'sRGB IEC61966-2.1'), 'rgb', 'other'],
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
