import { sniff, toByteSource } from '@buzz/media-validation';
import { cleanVideo } from '@buzz/media-validation/codec';
import { runVideoTool, scratchFolder, videoFolder } from '@buzz/test-support';
import { afterAll, expect } from 'vitest';
import { convertVideo } from '../src/video/convert.ts';

export const folder = scratchFolder(afterAll);

export const PICTURE = '-f lavfi -i testsrc2=size=96x64:rate=10:duration=1';
export const SOUND = '-f lavfi -i sine=duration=1';
export const HEVC = '-c:v libx265 -preset ultrafast -x265-params log-level=none';

export const run = runVideoTool;
export const { save, make } = videoFolder(folder);

/** As a caller does it: the cleaner first, where it reads the container. */
export async function convert(bytes, options = {}) {
  const source = toByteSource(bytes);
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
