import { fixture, hasProgram } from '@buzz/test-support';
import { launchChromium } from '@buzz/test-support/chromium';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { overwrite, pngChunk, u32 } from '../../test/files.ts';
import { grey, picture, ultraHdr, xmp } from '../../test/gain-maps.ts';
import {
  expectCleaned,
  iccChunk,
  iccProfile,
  inJpeg,
  inPng,
  jpegSegment,
  webpWithProfile,
} from '../../test/pictures.ts';
import { matrixProfile, parametricCurveTag } from '../metadata/icc-writer.ts';

const CELL = 64;
const p3 = await iccProfile('p3');

/** As another maker would write it, with the curve's numbers as they are usually quoted. */
const foreignProfile = (gamut, curve) => matrixProfile('Maker', gamut, parametricCurveTag(curve));

// prettier-ignore
const PROFILES = {
  'Display P3': p3,
  'Adobe RGB': foreignProfile([[0.64, 0.33], [0.21, 0.71], [0.15, 0.06], [0.3127, 0.329]], [2.2, 1, 0, 0, 0]),
  'Rec. 2020': foreignProfile([[0.708, 0.292], [0.17, 0.797], [0.131, 0.046], [0.3127, 0.329]], [2.22222, 0.909672, 0.0903276, 0.222222, 0.0812429]),
  ProPhoto: foreignProfile([[0.7347, 0.2653], [0.1596, 0.8404], [0.0366, 0.0001], [0.3457, 0.3585]], [1.8, 1, 0, 1 / 16, 1 / 32]),
};

describe.skipIf(!hasProgram('chromium'))('Chromium shows a cleaned picture as its original', () => {
  let browser, page;
  beforeAll(async () => {
    browser = await launchChromium();
    page = await browser.newPage({ viewport: { width: 8 * CELL, height: 3 * CELL } });
  });
  afterAll(() => browser.close());

  /** For each original: the most that a pixel differs from it once cleaned, and in the same picture without its look. */
  async function differences(originals, bare) {
    const rows = [
      originals,
      originals.map((file) => expectCleaned(file).content),
      originals.map(() => bare),
    ];
    const images = rows.flatMap((files, y) =>
      files.map(
        (file, x) =>
          `<img style="position:absolute;left:${x * CELL}px;top:${y * CELL}px" src="data:;base64,${file.toString('base64')}">`,
      ),
    );
    await page.setContent(images.join(''));
    await page.evaluate(() => Promise.all([...document.images].map((image) => image.decode())));
    const screen = await page.screenshot();
    const cell = (x, y) =>
      sharp(screen)
        .extract({ left: x * CELL, top: y * CELL, width: CELL, height: CELL })
        .raw()
        .toBuffer();
    const most = (a, b) => a.reduce((max, value, at) => Math.max(max, Math.abs(value - b[at])), 0);
    return Promise.all(
      originals.map(async (_, x) => ({
        cleaned: most(await cell(x, 0), await cell(x, 1)),
        bare: most(await cell(x, 0), await cell(x, 2)),
      })),
    );
  }

  async function expectSameLook(originals, bare, tolerance = 0) {
    for (const each of await differences(originals, bare)) {
      expect(each.cleaned).toBeLessThanOrEqual(tolerance);
      expect(each.bare, 'the look makes a difference').toBeGreaterThan(10);
    }
  }

  const turned = (format) =>
    Promise.all(
      [2, 3, 4, 5, 6, 7, 8].map((orientation) =>
        sharp(picture).withMetadata({ orientation }).toFormat(format).toBuffer(),
      ),
    );

  test.each(['jpeg', 'png'])('each orientation of a %s', async (format) => {
    await expectSameLook(await turned(format), picture, 1);
  });

  // Chromium ignores a WebP's orientation, in the original as in the result.
  test('each orientation of a WebP', async () => {
    const all = await differences(await turned('webp'), picture);
    expect(Math.max(...all.map(({ cleaned }) => cleaned))).toBeLessThanOrEqual(1);
  });

  test.each([
    [
      'JPEG',
      picture,
      (file, profile) => inJpeg(file, jpegSegment(0xe2, 'ICC_PROFILE\0\x01\x01', profile)),
    ],
    ['PNG', fixture('palette.png'), (file, profile) => inPng(file, iccChunk(profile))],
    ['WebP', fixture('transparent.webp'), webpWithProfile],
  ])('each wide colour space in %s', async (_, bare, withProfile) => {
    await expectSameLook(
      Object.values(PROFILES).map((profile) => withProfile(bare, profile)),
      bare,
      3,
    );
  });

  test("a PNG's code points", async () => {
    const bare = fixture('palette.png');
    await expectSameLook(
      [
        [12, 13],
        [9, 16],
      ].map((codes) => inPng(bare, pngChunk('cICP', codes, [0, 1]))),
      bare,
    );
  });

  // The test's screen has no HDR. So these say that their main picture is the HDR one, and the map darkens it.
  test('a gain map by either standard', async () => {
    const numbers = 'g:BaseRenditionIsHDR="True" g:GainMapMax="2" g:HDRCapacityMax="2"';
    await expectSameLook([ultraHdr({ gainMap: inJpeg(grey, xmp(numbers)) })], picture);

    const iso = fixture('refused/ultra-hdr.jpg');
    const backwards = overwrite(
      iso,
      iso.lastIndexOf('urn:iso') + 32,
      [0x40],
      u32(2, 1, 0, 1, -2, 1, -1, 1),
    );
    await expectSameLook([backwards], iso);
  });
});
