import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, vi } from 'vitest';
import { CUTS, type RelayBehaviour } from './network.ts';
import { after, OTHER, PAYLOAD, play, published, RELAY, SILENT, type Kind } from './pairing.ts';

/** A pairing without cuts has 16 to 22 frames, counting both devices and both directions. */
const gaps = fc.integer({ min: 0, max: 9 });

const plan = fc.record({
  /** Each falls on the frame that comes so many after the last cut, whoever's frame that is. */
  cuts: fc.array(fc.record({ gap: gaps, knownTo: fc.constantFrom(...CUTS) }), {
    minLength: 1,
    maxLength: 4,
  }),
  latencyMs: fc.integer({ min: 5, max: 200 }),
  scanAfter: fc.integer({ min: 0, max: 5 }),
  sourceWait: fc.integer({ min: 0, max: 5 }),
  targetWait: fc.integer({ min: 0, max: 5 }),
  deadRelay: fc.constantFrom(OTHER, SILENT),
  isDeadFirst: fc.boolean(),
});

type Setting = Kind & { hasDeadRelay?: boolean };

/** Keys and jitter come from the seed too, so that a run repeats exactly. */
function seedRandomness(seed: number) {
  let draws = 0;
  return vi.spyOn(crypto, 'getRandomValues').mockImplementation((array) => {
    const bytes = array as Uint8Array;
    const hash = createHash('shake256', { outputLength: bytes.length });
    bytes.set(hash.update(`${seed} ${draws++}`).digest());
    return array;
  });
}

async function playWithCuts(seed: number, { hasDeadRelay, ...kind }: Setting) {
  const [{ cuts, latencyMs, deadRelay, isDeadFirst, ...waits }] = fc.sample(fc.noBias(plan), {
    seed,
    numRuns: 1,
  });
  const network: Record<string, RelayBehaviour> = { [RELAY]: { latencyMs } };
  network[OTHER] = { isDown: true };
  const both = isDeadFirst ? [deadRelay, RELAY] : [RELAY, deadRelay];
  const lost: string[] = [];
  let frames = 0;

  const randomness = seedRandomness(seed);
  const outcome = await play({
    ...kind,
    network,
    scanAfter: waits.scanAfter,
    source: { relays: hasDeadRelay ? both : [RELAY], confirm: after(waits.sourceWait, true) },
    target: { confirm: after(waits.targetWait, true) },
    tap(side, _, [verb], socket, to) {
      const cut = cuts[lost.length];
      // The commitment makes a pairing longer, and cuts must reach its end too.
      if (!cut || frames++ < cut.gap * (kind.isVersion1 ? 1 : 1.5)) return;
      frames = 0;
      lost.push(`${verb} ${to === 'device' ? 'to' : 'from'} ${side}`);
      socket.cut(cut.knownTo);
    },
  });
  randomness.mockRestore();
  return { ...outcome, lost };
}

/** Plays seeds 1 to `runs`. Returns how often each kind of frame was lost, and how senders ended. */
export async function expectEveryRunToDeliver(runs: number, setting: Setting) {
  const counts: Record<string, number> = {};
  for (let seed = 1; seed <= runs; seed++) {
    const { source, target, stored, lost } = await playWithCuts(seed, setting);
    const [sender, receiver] = setting.recover ? [target, source] : [source, target];
    const label = `seed ${seed}, which lost: ${lost.join(', ')}`;
    expect([receiver.result, stored], label).toEqual([undefined, [PAYLOAD]]);
    expect(sender.result, label).toBeOneOf(['stored', 'unconfirmed']);
    expect(published(target), label).toHaveLength(setting.isVersion1 ? 2 : 3);
    expect([...source.sockets, ...target.sockets].every(({ isClosed }) => isClosed)).toBe(true);
    for (const name of [...lost, String(sender.result)]) counts[name] = (counts[name] ?? 0) + 1;
  }
  return counts;
}
