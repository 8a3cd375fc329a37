import { scratchFolder } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { expect, onTestFinished } from 'vitest';
import { cleanMedia } from '../src/index.ts';

export async function cleaned(original, options) {
  const result = await cleanMedia(original, { tempFolder: tmpdir(), ...options });
  expect(result.refusal).toBeUndefined();
  return { ...result, bytes: Buffer.from(await result.content.read(0, result.content.size)) };
}

export const refusalOf = async (original, options) =>
  (await cleanMedia(original, { tempFolder: tmpdir(), ...options })).refusal;

export const flat = (background, { width = 64, height = 64, channels = 3 } = {}) =>
  sharp({ create: { width, height, channels, background } });

/** The stored values of the first pixel, whatever the file says about them. */
export async function firstPixel(image) {
  const { data, info } = await sharp(image, { ignoreIcc: true })
    .raw()
    .toBuffer({ resolveWithObject: true });
  return [...data.subarray(0, info.channels)];
}

export function expectClose(actual, expected, tolerance = 2) {
  const rounded = actual.map((value, at) =>
    Math.abs(value - expected[at]) <= tolerance ? expected[at] : value,
  );
  expect(rounded).toEqual(expected);
}

export async function meanDifference(a, b) {
  const [first, second] = await Promise.all(
    [a, b].map((image) =>
      sharp(image).resize(32, 32, { fit: 'fill' }).removeAlpha().raw().toBuffer(),
    ),
  );
  return first.reduce((sum, value, at) => sum + Math.abs(value - second[at]), 0) / first.length;
}

export function withChunk(png, type, payload) {
  const chunk = Buffer.concat([Buffer.from(`....${type}`), Buffer.from(payload), Buffer.alloc(4)]);
  chunk.writeUInt32BE(payload.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return Buffer.concat([png.subarray(0, 33), chunk, png.subarray(33)]);
}

/** Every frame, as RGBA. */
export function byFfmpeg(file) {
  const path = join(scratchFolder(onTestFinished), 'sample');
  writeFileSync(path, file);
  return execFileSync('ffmpeg', [
    '-v',
    'error',
    '-i',
    path,
    ...'-vsync passthrough -pix_fmt rgba -f rawvideo -'.split(' '),
  ]);
}
