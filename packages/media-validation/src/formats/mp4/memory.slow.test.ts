import { fixture, hasProgram } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { box, editBoxes } from '../../../test/boxes.ts';
import { bytes, overwrite, u32 } from '../../../test/files.ts';
import { clean, expectCleaned, make, run, save, SOUND } from '../../../test/videos.ts';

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

/** A silent video of one chunk, whose frames have one size. `media` is as much of them as is given. */
async function videoOf({ frames, frameBytes, media }) {
  const { content: clip } = await expectCleaned(fixture('video.mp4'));
  const changes = {
    mdhd: (payload) => overwrite(payload, 12, u32(60, frames)),
    stts: () => u32(0, 1, frames, 1),
    stsc: () => u32(0, 1, 1, frames, 1),
    stsz: () => u32(0, frameBytes, frames),
    stco: (payload) => bytes(u32(0, 1), payload.subarray(8, 12)),
    mdat: () => media,
  };
  return editBoxes(clip, (type, payload) => {
    if (['edts', 'ctts'].includes(type) || (type === 'trak' && payload.includes('soun')))
      return box('free');
    return changes[type] && box(type, changes[type](payload));
  });
}

test('four hours at 60 frames a second add less than 300 bytes for each frame', async () => {
  const frames = 4 * 3600 * 60;
  // Each frame is a slice of one byte, after a message that must go, as an iPhone's has.
  const frame = bytes(u32(5), [6, 5, 1, 0x41, 0x80], u32(2), [1, 0x80]);
  const media = Buffer.alloc(frames * frame.length, frame);
  const { size, added } = cleanInChild(
    save(await videoOf({ frames, frameBytes: frame.length, media })),
  );
  expect(size).toBeGreaterThan(frames * 10);
  expect(added / frames).toBeLessThan(300);
});

test.each([
  [63, 'cleaned'],
  [65, 'refused'],
])('%i frames of 64 MiB, either side of 4 GiB, are %s', async (frames, status) => {
  const frameBytes = 64 * MIB + 1000;
  const start = await videoOf({ frames, frameBytes, media: bytes() });
  const header = overwrite(start, start.length - 8, u32(0));
  // Each frame is one slice, which starts with its number.
  async function read(offset, length) {
    const piece = Buffer.alloc(Math.min(length, size - offset));
    if (offset < header.length) header.copy(piece, 0, offset);
    const frame = Math.max(0, Math.ceil((offset - header.length) / frameBytes));
    const at = header.length + frame * frameBytes - offset;
    if (at < piece.length) bytes(u32(frameBytes - 4), [1, frame]).copy(piece, at);
    return piece;
  }
  const size = header.length + frames * frameBytes;
  expect((await clean({ size, read })).status).toBe(status);

  const { content } = await clean({ size, read }, { maxBytes: { video: 2 ** 33 } });
  const head = Buffer.from(await content.read(0, 4096));
  const first = Number(head.readBigUInt64BE(head.indexOf('co64') + 12));
  expect(head.readBigUInt64BE(first - 8)).toBe(BigInt(16 + frames * frameBytes));
  expect((await content.read(first + (frames - 1) * frameBytes, 6))[5]).toBe(frames - 1);
});
