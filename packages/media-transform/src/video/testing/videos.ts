import { sniff } from '@buzz/media-validation';
import { cleanVideo } from '@buzz/media-validation/clean';
import { scratchFolder } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { convertVideo } from '../convert.ts';

export const folder = scratchFolder(afterAll);

export const PICTURE = '-f lavfi -i testsrc2=size=96x64:rate=10:duration=1';
export const SOUND = '-f lavfi -i sine=duration=1';
export const HEVC = '-c:v libx265 -preset ultrafast -x265-params log-level=none';

export const run = (program, options, ...more) =>
  execFileSync(program, ['-v', 'error', ...options.split(' '), ...more], { maxBuffer: 2 ** 28 });

export function save(bytes, ext = 'bin') {
  const path = join(folder, `${randomUUID()}.${ext}`);
  writeFileSync(path, bytes);
  return path;
}

export function make(ext, options) {
  const path = save('', ext);
  run('ffmpeg', options, '-y', path);
  return readFileSync(path);
}

export const sourceOf = (bytes) => ({
  size: bytes.length,
  read: async (offset, length) => bytes.subarray(offset, offset + length),
});

/** As a caller does it: the cleaner first, where it reads the container. */
export async function convert(bytes, options = {}) {
  const source = sourceOf(bytes);
  const container = await sniff(bytes);
  const { job } = bytes.toString('latin1', 4, 8) === 'ftyp' ? await cleanVideo(source) : {};
  return convertVideo(source, { container, job }, { tempFolder: folder, ...options });
}

export async function expectConverted(bytes, options = {}) {
  const result = await convert(bytes, options);
  expect(result.refusal).toBeUndefined();
  const content = Buffer.from(await result.content.read(0, result.content.size));
  await result.close();
  return { ...result, content, path: save(content) };
}

export const streamsOf = (path) =>
  JSON.parse(run('ffprobe', '-show_streams -of json', path).toString()).streams;
