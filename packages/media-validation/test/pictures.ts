import { fixture, scratchFolder } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import sharp from 'sharp';
import { expect, onTestFinished } from 'vitest';
import { clean, cleanImage } from '../src/clean/index.ts';
import { bytes, overwrite, pngChunk, splice, u32, u32le } from './files.ts';

/** As libvips ships them: `srgb`, `p3` or `cmyk`. */
export async function iccProfile(name) {
  const tagged = await sharp(fixture('progressive.jpg')).withIccProfile(name).jpeg().toBuffer();
  return (await sharp(tagged).metadata()).icc;
}

export const jpegSegment = (marker, ...payload) => {
  const { length } = bytes(...payload);
  return bytes([0xff, marker, (length + 2) >> 8, length + 2], ...payload);
};

export const inJpeg = (jpeg, ...segments) => splice(jpeg, 2, 0, ...segments);
export const inPng = (png, ...chunks) => splice(png, 33, 0, ...chunks);
export const iccChunk = (profile) => pngChunk('iCCP', 'name\0\0', deflateSync(profile));

/** For a file that has VP8X. */
export function webpWithProfile(webp, profile) {
  const file = splice(
    webp,
    30,
    0,
    'ICCP',
    u32le(profile.length),
    profile,
    Buffer.alloc(profile.length % 2),
  );
  return overwrite(overwrite(file, 20, [webp[20] | 0x20]), 4, u32le(file.length - 8));
}

export function withExiftool(name, ...assignments) {
  const path = join(scratchFolder(onTestFinished), name);
  writeFileSync(path, fixture(name));
  execFileSync('exiftool', ['-q', '-m', '-overwrite_original', ...assignments, path]);
  return readFileSync(path);
}

export function expectCleaned(original, options) {
  const result = cleanImage(original, options);
  expect(result.refusal).toBeUndefined();
  return { ...result, content: Buffer.from(result.content) };
}

export const pixelsOf = (image) =>
  sharp(image, { animated: true, ignoreIcc: true }).raw().toBuffer();

/** What `clean` gives for a picture that still needs a codec, with its stripped copy in memory. */
export async function expectStripped(original, options) {
  const result = await clean(original, options);
  expect(result.status, result.refusal?.message).toBe('needs_codec');
  const stripped = Buffer.from(await result.stripped.read(0, result.stripped.size));
  const again = await clean(stripped, options);
  expect(Buffer.from(await again.stripped.read(0, again.stripped.size)).equals(stripped)).toBe(
    true,
  );
  return { ...result, stripped };
}

/** The tags that exiftool finds, by group and name. */
export function tagsOf(file) {
  const [tags] = JSON.parse(
    execFileSync('exiftool', ['-j', '-n', '-a', '-G1', '-'], { input: file }),
  );
  return tags;
}

export const exifTurned = (orientation) =>
  bytes('MM\0*', u32(8), [0, 1, 1, 0x12, 0, 3], u32(1), [0, orientation, 0, 0], u32(0));
