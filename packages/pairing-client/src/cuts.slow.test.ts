import { expect, it } from 'vitest';
import { expectEveryRunToDeliver } from './testing/chaos.ts';

it.each([
  ['one relay', false],
  ['two relays, of which one is dead', true],
])('delivers in 500 of 500 runs with random cuts, over %s', async (_, hasDeadRelay) => {
  const counts = await expectEveryRunToDeliver(500, hasDeadRelay);
  console.log(counts);
  // An event to a device was forwarded into a dying socket.
  for (const side of ['source', 'target']) {
    for (const frame of ['REQ from', 'EOSE to', 'EVENT from', 'OK to', 'EVENT to']) {
      expect(counts[`${frame} ${side}`]).toBeGreaterThan(20);
    }
  }
});
