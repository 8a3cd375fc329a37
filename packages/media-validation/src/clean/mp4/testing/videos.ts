import { scratchFolder } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { toByteSource } from '../../../byte-source.ts';
import { validate } from '../../../validate.ts';
import { cleanVideo } from '../index.ts';

export const folder = scratchFolder(afterAll);

export const PICTURE = '-f lavfi -i testsrc2=size=96x64:rate=25:duration=2';
export const SOUND = '-f lavfi -i sine=duration=2';

export const run = (program, options, ...more) =>
  execFileSync(program, ['-v', 'error', ...options.split(' '), ...more], { maxBuffer: 2 ** 28 });

export function save(bytes, ext = 'mp4') {
  const path = join(folder, `${randomUUID()}.${ext}`);
  writeFileSync(path, bytes);
  return path;
}

export function make(ext, options) {
  const path = save('', ext);
  run('ffmpeg', options, '-y', path);
  return readFileSync(path);
}

export const clean = (bytes, options) => cleanVideo(toByteSource(bytes), options);
export const bytesOf = async (content) => Buffer.from(await content.read(0, content.size));

/** Cleans a file, and holds the result to what every result promises. */
export async function expectCleaned(original) {
  const result = await clean(original);
  expect(result.refusal).toBeUndefined();
  const content = await bytesOf(result.content);
  expect(await validate(content)).toEqual({ ok: true, file: result.file });
  const again = await clean(content);
  expect(again.removed).toEqual([]);
  expect(content.equals(await bytesOf(again.content)), 'twice equals once').toBe(true);
  return { ...result, content, text: content.toString('latin1') };
}
