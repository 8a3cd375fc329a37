import { fixture, hasProgram } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { box, editBoxes } from '../../../test/boxes.ts';
import { bytes, overwrite, u32 } from '../../../test/files.ts';
import { expectCleaned, make, run, save, SOUND } from '../../../test/videos.ts';

const MIB = 2 ** 20;

/** In a process of its own, so that its peak memory is this work's alone. */
const PROGRAM = `
  import { open } from 'node:fs/promises';
  import { clean } from '${new URL('../../../dist/clean/index.js', import.meta.url).href}';
  const file = await open(process.argv[1]);
  let reads = 0;
  const read = async (offset, length) => {
    reads += 1;
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, offset);
    return buffer.subarray(0, bytesRead);
  };
  const before = process.memoryUsage.rss();
  const { content } = await clean({ size: (await file.stat()).size, read });
  let size = 0;
  while (size < content.size) size += (await content.read(size, ${MIB})).length;
  console.log(JSON.stringify({ size, reads, added: process.resourceUsage().maxRSS * 1024 - before }));`;

const cleanInChild = (path) =>
  JSON.parse(
    execFileSync(process.execPath, ['--input-type=module', '-e', PROGRAM, path]).toString(),
  );

describe.skipIf(!hasProgram('ffmpeg'))('remuxing 500 MB', () => {
  test('adds less than 100 MB of memory, in few reads', () => {
    // Two seconds of noise at 60 frames a second, 295 times over.
    const noise = '-f lavfi -i color=gray:size=320x240:rate=60:duration=2,noise=alls=60:allf=t';
    const clip = make('mp4', `${noise} ${SOUND} -preset ultrafast -b:v 9M`);
    const path = save('');
    run(
      'ffmpeg',
      `-stream_loop 294 -i ${save(clip)} -c copy -fs 505M -movflags frag_keyframe+empty_moov -y`,
      path,
    );
    expect(statSync(path).size).toBeGreaterThan(500e6);

    const { size, reads, added } = cleanInChild(path);

    expect(size).toBeGreaterThan(495e6);
    expect(added).toBeLessThan(100e6);
    expect(reads).toBeLessThan((4 * size) / MIB);
  });
});

test('four hours at 60 frames a second add less than 200 bytes for each frame', async () => {
  const frames = 4 * 3600 * 60;
  const { content: clip } = await expectCleaned(fixture('video.mp4'));
  const silent = editBoxes(clip, (type, payload) =>
    type === 'edts' || type === 'ctts' || (type === 'trak' && payload.includes('soun'))
      ? box('free')
      : undefined,
  );
  // Each frame is a slice of one byte, after a message that must go, as an iPhone's has.
  const frame = bytes(u32(5), [6, 5, 1, 0x41, 0x80], u32(2), [1, 0x80]);
  const tables = {
    mdhd: (payload) => overwrite(payload, 12, u32(60, frames)),
    stts: () => u32(0, 1, frames, 1),
    stsc: () => u32(0, 1, 1, frames, 1),
    stsz: () => u32(0, frame.length, frames),
    stco: (payload) => bytes(u32(0, 1), payload.subarray(8, 12)),
    mdat: () => Buffer.alloc(frames * frame.length, frame),
  };
  const long = editBoxes(
    silent,
    (type, payload) => tables[type] && box(type, tables[type](payload)),
  );

  const { size, added } = cleanInChild(save(long));
  expect(size).toBeGreaterThan(frames * 10);
  expect(added / frames).toBeLessThan(200);
});
