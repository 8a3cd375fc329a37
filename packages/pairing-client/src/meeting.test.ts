import { describe, expect, it, vi } from 'vitest';
import { expectEveryRunToDeliver } from '../test/chaos.ts';
import { after, atEvent, counting, framesOf, KINDS, PAYLOAD, play } from '../test/pairing.ts';

vi.mock('@noble/curves/secp256k1.js', async (real) =>
  (await import('../test/fast-curves.ts')).withFastCurves(await real()),
);

describe.each(KINDS)('a pairing of the kind %j', (kind) => {
  const [sender, receiver] = kind.recover
    ? (['target', 'source'] as const)
    : (['source', 'target'] as const);
  const eventsBeforeComplete = kind.isVersion1 ? [1, 2, 3] : [1, 2, 3, 4, 5];

  it('shows both users the same code, and says which kind it is', async () => {
    const confirm = vi.fn((..._question: unknown[]) => true);
    const ends = await play({ ...kind, source: { confirm }, target: { confirm } });
    expect([ends[sender].result, ends[receiver].result, ends.stored]).toEqual([
      'stored',
      undefined,
      [PAYLOAD],
    ]);
    const [first, second] = confirm.mock.calls.map(([code, , , isCommitted]) => [
      code,
      isCommitted,
    ]);
    expect(first).toEqual([expect.stringMatching(/^\d{6}$/), !kind.isVersion1]);
    expect(second).toEqual(first);
  });

  it('says which kind it was in a detailed result', async () => {
    const ends = await play({ ...kind, source: { detailed: true }, target: { detailed: true } });
    const result = { outcome: 'stored', isCommitted: !kind.isVersion1 };
    expect([ends.source.result, ends.target.result]).toEqual([result, result]);
  });

  it.each(['source', 'target'] as const)('moves nothing if the %s says no', async (side) => {
    const { source, target, stored } = await play({
      ...kind,
      [side]: { confirm: after(2, false) },
    });
    const denied = { code: 'user_denied' };
    expect([source.result, target.result, stored]).toMatchObject([denied, denied, []]);
  });

  it.each(['source', 'target'] as const)('obeys requireCommit on the %s', async (side) => {
    const ends = await play({ ...kind, [side]: { requireCommit: true } });
    const { code } = (ends[side].result ?? {}) as { code?: string };
    expect([code, ends.stored]).toEqual(
      kind.isVersion1 ? ['commit_required', []] : [undefined, [PAYLOAD]],
    );
  });

  it.each(['source', 'target'] as const)(
    'outlasts a %s that is away for 20 s from any event on',
    async (side) => {
      for (const n of eventsBeforeComplete) {
        const tap = atEvent(n, (devices) => devices[side].leave(20, 'neither'));
        const ends = await play({ ...kind, tap });
        expect([ends[sender].result, ends.stored], `event ${n}`).toEqual(['stored', [PAYLOAD]]);
      }
    },
  );

  it('delivers through random cuts', () =>
    expectEveryRunToDeliver(4, { ...kind, hasDeadRelay: true }));

  it("fits the six tries that the relay of Block's buzz allows a connection", async () => {
    const ends = await play({
      ...kind,
      network: counting(),
      [sender]: { confirm: after(20, true) },
      [receiver]: { confirm: after(60, true) },
    });
    expect(ends[sender].result).toBe('stored');
    for (const side of [ends.source, ends.target]) {
      expect(side.sockets).toHaveLength(1);
      expect(framesOf(side, 'EVENT').length).toBeLessThanOrEqual(6);
    }
  });
});
