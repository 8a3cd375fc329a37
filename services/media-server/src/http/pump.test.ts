import { Readable, Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { pump } from './pump.ts';

const CHUNK = Buffer.alloc(256 * 1024);

test('300 downloads that are all ready send little in each turn of the event loop, and in rotation', async () => {
  const order = [];
  const downloads = Array.from({ length: 300 }, (_, reader) => {
    const outgoing = new Writable({
      write: (_chunk, _encoding, done) => done(void order.push(reader)),
    });
    pump(Readable.from([CHUNK, CHUNK, CHUNK]), outgoing);
    return finished(outgoing);
  });
  await nextTurn();
  let mostInOneTurn = 0;
  while (order.length < 900) {
    const before = order.length;
    await nextTurn();
    mostInOneTurn = Math.max(mostInOneTurn, order.length - before);
  }
  await Promise.all(downloads);
  expect(mostInOneTurn).toBeLessThanOrEqual(2);
  expect(new Set(order.slice(300, 610)).size).toBe(300);
});
