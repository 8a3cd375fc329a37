import { fixture } from '@buzz/test-support';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { expect, test } from 'vitest';
import { someone } from '../test/client.ts';
import { describeEachStore, launchAndWait, openDataFiles } from '../test/servers.ts';

const VIDEO_BYTES = 500_000_000;

/** The fixture, with its mdat box grown to the end of a 500 MB file. */
function* largeVideo() {
  const start = fixture('video.mp4');
  const sizeAt = start.indexOf('mdat') - 4;
  start.writeUInt32BE(VIDEO_BYTES - sizeAt, sizeAt);
  yield start;
  const filler = Buffer.alloc(1_000_000, 'video');
  for (let left = VIDEO_BYTES - start.length; left > 0; left -= filler.length)
    yield filler.subarray(0, left);
}

async function hashOfStream(chunks) {
  const hash = createHash('sha256');
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}

describeEachStore((storeSettings) => {
  test.skipIf(process.platform !== 'linux')(
    'a 500 MB video, up and down, adds less than 100 MB of memory',
    async ({ annotate }) => {
      const server = await launchAndWait(await storeSettings());
      const memoryMb = (field) =>
        (Number(
          new RegExp(`${field}:\\s*(\\d+)`).exec(
            readFileSync(`/proc/${server.child.pid}/status`, 'utf8'),
          )[1],
        ) *
          1024) /
        1e6;
      const before = memoryMb('VmRSS');

      const sha256 = await hashOfStream(largeVideo());
      const headers = {
        authorization: await someone.token('upload', { hashes: [sha256] }),
        'content-length': VIDEO_BYTES,
      };
      const sending = request(`${server.url}/upload`, { method: 'PUT', headers });
      const [[answer]] = await Promise.all([
        once(sending, 'response'),
        pipeline(largeVideo(), sending),
      ]);
      expect(await json(answer)).toMatchObject({ sha256, size: VIDEO_BYTES, type: 'video/mp4' });
      const [download] = await once(get(`${server.url}/${sha256}`), 'response');
      expect(await hashOfStream(download)).toBe(sha256);

      const added = memoryMb('VmHWM') - before;
      await annotate(
        `The peak was ${Math.round(added)} MB above the idle ${Math.round(before)} MB.`,
      );
      expect(added).toBeLessThan(100);
      expect(openDataFiles(server)).toEqual([]);
    },
  );
});
