import {
  fixture,
  hasProgram,
  hasSharedFolder,
  scratchFolder,
  sharedPath,
} from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { cleaned, flat, meanDifference, refusalOf } from '../../test/stills.ts';

test.each([3, 6, 7])(
  'an AVIF that gives orientation %i to its colours alone turns its alpha too',
  async (orientation) => {
    const corner = flat('#c83c28', { width: 32, height: 16, channels: 4 }).extend({
      right: 64,
      bottom: 48,
      background: '#0000',
    });
    const png = await sharp(await corner.png().toBuffer())
      .withMetadata({ orientation })
      .toBuffer();
    const avif = await sharp(png).keepExif().avif({ effort: 0, lossless: true }).toBuffer();
    const before = (await cleaned(avif)).bytes;
    // The alpha plane's entry is the last, and ends with its turn and its mirror.
    const ipma = avif.indexOf('ipma') - 4;
    const end = ipma + avif.readUInt32BE(ipma);
    avif.fill(0, end - ['irot', 'imir'].filter((type) => avif.includes(type)).length, end);
    expect((await cleaned(avif)).bytes.equals(before)).toBe(true);
    const alpha = (image) => image.extractChannel('alpha').raw().toBuffer();
    expect((await alpha(sharp(before))).equals(await alpha(sharp(png).autoOrient()))).toBe(true);
  },
);

test('a HEIF in a codec that we lack is not called damaged', async () => {
  const other = fixture('refused/phone.heic').toString('latin1').replace('hvc1', 'jpeg');
  expect((await refusalOf(Buffer.from(other, 'latin1'))).code).toBe('unsupported_codec');
});

// heif-convert decodes the grid whole. Each patch replaces the photo's own quarter turn.
test.skipIf(!hasSharedFolder || !hasProgram('heif-convert')).each([
  ['irot\x01', 'standard'],
  ['imir\x00', 'standard'],
  ['imir\x01', 'buzz'],
])(
  'a grid with %j, decoded tile by tile under %s, shows as libheif shows it',
  async (patch, policy) => {
    const heic = readFileSync(sharedPath('corpus/heif/galaxy-s10plus-sef.heic'));
    heic.write(patch, heic.indexOf('irot'), 'latin1');
    const path = join(scratchFolder(onTestFinished), 'photo');
    writeFileSync(`${path}.heic`, heic);
    execFileSync('heif-convert', [`${path}.heic`, `${path}.jpg`], { stdio: 'ignore' });
    const shown = await sharp((await cleaned(heic, { policy })).bytes)
      .autoOrient()
      .resize(64)
      .png()
      .toBuffer();
    expect(await meanDifference(shown, readFileSync(`${path}.jpg`))).toBeLessThan(3);
  },
);
