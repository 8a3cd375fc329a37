import { runVideoTool, scratchFolder, videoFolder } from '@buzz/test-support';
import { afterAll, expect } from 'vitest';
import { cleanMedia } from '../src/index.ts';

export const folder = scratchFolder(afterAll);

export const PICTURE = '-f lavfi -i testsrc2=size=96x64:rate=10:duration=1';
export const SOUND = '-f lavfi -i sine=duration=1';
export const HEVC = '-c:v libx265 -preset ultrafast -x265-params log-level=none';

export const run = runVideoTool;
export const { save, make } = videoFolder(folder);

export const convert = (bytes, options = {}) =>
  cleanMedia(bytes, { tempFolder: folder, ...options });

export async function expectConverted(bytes, options = {}) {
  const result = await convert(bytes, options);
  expect(result.refusal).toBeUndefined();
  const content = Buffer.from(await result.content.read(0, result.content.size));
  await result.close();
  return { ...result, content, path: save(content) };
}

export const streamsOf = (path) =>
  JSON.parse(run('ffprobe', '-show_streams -of json', path).toString()).streams;
