import { hasSharedFolder, sharedPath } from '@buzz/test-support';
import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, test, vi } from 'vitest';
import { flat } from '../test/stills.ts';
import { cleanMedia } from './index.ts';

vi.mock('node:os', async (original) => ({ ...(await original()), availableParallelism: () => 8 }));

const EDGE = 256;

/** For each pixel, under a policy that makes a turned picture be drawn anew. */
async function estimateFor(encode) {
  const picture = flat('red', { width: EDGE, height: EDGE }).withMetadata({ orientation: 6 });
  const inTurn = ({ memoryBytes }) => Promise.reject(memoryBytes / EDGE ** 2);
  const options = { tempFolder: tmpdir(), policy: 'buzz', inTurn };
  return cleanMedia(await encode(picture).toBuffer(), options).catch((estimate) => estimate);
}

test.each([
  ['jpeg', { progressive: false }, { progressive: true }],
  ['png', { progressive: false }, { progressive: true }],
  ['avif', { chromaSubsampling: '4:2:0' }, { chromaSubsampling: '4:4:4' }],
])('a queue is told that %s with %j takes less memory than with %j', async (format, ...ways) => {
  const [less, more] = await Promise.all(
    ways.map((way) => estimateFor((picture) => picture[format](way))),
  );
  expect(more - less).toBeGreaterThan(2);
});

test.skipIf(!hasSharedFolder)(
  'a HEIC asks for only as many cores as fit, and for one at least',
  async () => {
    const heic = readFileSync(sharedPath('corpus/heif/iphone11pro.heic'));
    const inTurn = ({ memoryBytes }) => Promise.reject(memoryBytes);
    const estimateWithin = (maxMemoryBytes) =>
      cleanMedia(heic, { tempFolder: tmpdir(), inTurn, maxMemoryBytes }).catch(
        (estimate) => estimate,
      );
    const [least, most] = [await estimateWithin(0), await estimateWithin(undefined)];
    expect(await estimateWithin(least)).toBe(least);
    const between = await estimateWithin(most - 1);
    expect(between).toBeGreaterThan(least);
    expect(between).toBeLessThan(most);
  },
);
