import { expect, it, vi } from 'vitest';
import { expectEveryRunToDeliver } from '../test/chaos.ts';

vi.mock('@noble/curves/secp256k1.js', async (real) =>
  (await import('../test/fast-curves.ts')).withFastCurves(await real()),
);

it.each([{}, { hasDeadRelay: true }, { recover: true }, { isVersion1: true }])(
  'delivers in 500 of 500 runs with random cuts: %j',
  async (setting) => {
    const counts = await expectEveryRunToDeliver(500, setting);
    console.log(setting, counts['stored']);
    // The rest lost their `complete`, which is advisory.
    expect(counts['stored']).toBeGreaterThan(480);
    // An event to a device was forwarded into a dying socket.
    for (const side of ['source', 'target']) {
      for (const frame of ['REQ from', 'EOSE to', 'EVENT from', 'OK to', 'EVENT to']) {
        expect(counts[`${frame} ${side}`]).toBeGreaterThan(20);
      }
    }
  },
);
