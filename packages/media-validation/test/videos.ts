import { runVideoTool, scratchFolder, videoFolder } from '@buzz/test-support';
import { afterAll, expect } from 'vitest';
import { clean as cleanFile } from '../src/clean/clean.ts';
import { validate } from '../src/validate.ts';

export const PICTURE = '-f lavfi -i testsrc2=size=96x64:rate=25:duration=2';
export const SOUND = '-f lavfi -i sine=duration=2';

export const run = runVideoTool;
export const { save, make } = videoFolder(scratchFolder(afterAll));

export const clean = (bytes, options) => cleanFile(bytes, options);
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

/** The checksum of each frame that ffmpeg decodes from the first stream of a kind, `v` or `a`. */
export function framesOf(file, kind, options = '') {
  const command = `${options}-i ${save(file)} -map 0:${kind}:0 -fps_mode passthrough -f framecrc -`;
  return [
    ...run('ffmpeg', command)
      .toString()
      .matchAll(/^0,.*?(0x\w+)/gm),
  ].map(([, sum]) => sum);
}

export const samplesOf = (file) =>
  run('ffmpeg', `-i ${save(file)} -map 0:a -c pcm_f64le -f md5 -`).toString();
