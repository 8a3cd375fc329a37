import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { flat } from '../test/stills.ts';
import { cleanMedia } from './index.ts';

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
