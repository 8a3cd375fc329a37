import { TargetSession } from '@buzz/pairing-core';
import { describe, expect, it, vi } from 'vitest';
import type { Cut, Frame, RelayBehaviour } from '../test/network.ts';
import {
  after,
  atEvent,
  counting,
  framesOf,
  never,
  PAYLOAD,
  playVersion1 as play,
  published,
  RELAY,
  type Scene,
  type Side,
} from '../test/pairing.ts';

vi.mock('@noble/curves/secp256k1.js', async (real) =>
  (await import('../test/fast-curves.ts')).withFastCurves(await real()),
);

type Tap = NonNullable<Scene['tap']>;

const away = (side: Side, n: number, seconds: number, knownTo: Cut = 'both') =>
  atEvent(n, (devices) => devices[side].leave(seconds, knownTo));

const states = ({ mock }: ReturnType<typeof vi.fn>) => mock.calls.map(([{ state }]) => state);

describe.each(['both', 'neither'] as const)('away for 20 s, which %s ends notice', (knownTo) => {
  it.each([
    ['source', 'offer', 1],
    ['source', 'sas-confirm', 2],
    ['source', 'payload', 3],
    ['target', 'offer', 1],
    ['target', 'sas-confirm', 2],
    ['target', 'payload', 3],
  ] as const)('the %s still finishes, from the %s on', async (side, _, n) => {
    const { source, target, stored } = await play({ tap: away(side, n, 20, knownTo) });
    expect([source.result, target.result, stored]).toEqual(['stored', undefined, [PAYLOAD]]);
    expect(target.endedAt).toBeGreaterThanOrEqual(20);
  });

  it.each(['source', 'target'] as const)('the %s does not lose complete', async (side) => {
    const tap = atEvent(3, (devices) => setTimeout(devices[side].leave, 1000, 20, knownTo));
    const { source } = await play({ tap, target: { confirm: after(8, true) } });
    expect(source.result).toBe('stored');
  });
});

it('gets the payload again after it overtook a sas-confirm that a dying socket had lost', async () => {
  const seenByTarget: unknown[] = [];
  let isFirstTry = true;
  const tap: Tap = (side, _devices, [verb, , event], socket, to) => {
    if (side !== 'target' || to !== 'device' || verb !== 'EVENT') return;
    if (seenByTarget.push(event) === 1) socket.cut('both');
  };
  // The payload is held up until the target has subscribed again.
  const intercept: RelayBehaviour['intercept'] = (frame, socket) => {
    const isPayload = published({ sockets: [socket] }).length === 2;
    if (!isPayload || !isFirstTry) return false;
    isFirstTry = false;
    setTimeout(() => socket.send(JSON.stringify(frame)), 1000);
    return true;
  };
  const { source, stored } = await play({ tap, network: { [RELAY]: { intercept } } });
  const [confirmation, payload] = published(source).map((event) => JSON.parse(event));
  expect(seenByTarget).toEqual([confirmation, payload, confirmation, confirmation, payload]);
  expect([source.result, stored]).toEqual(['stored', [PAYLOAD]]);
});

describe('an outage', () => {
  it('is reported on both devices, and so is its end', async () => {
    const [onSource, onTarget] = [vi.fn(), vi.fn()];
    await play({
      tap: away('target', 2, 10),
      source: { onStatus: onSource },
      target: { onStatus: onTarget },
    });
    expect(states(onSource)).toEqual(['connecting', 'connected', 'waiting_for_peer', 'connected']);
    expect(states(onTarget)).toEqual(['connecting', 'connected', 'retrying', 'connected']);
    expect(onTarget.mock.calls[2][0].problem).toMatchObject({ code: 'disconnected', relay: RELAY });
  });

  it('ends the pairing on both devices after 30 s, each with its own cause', async () => {
    const { source, target } = await play({ tap: away('target', 2, 999) });
    expect(source).toMatchObject({ endedAt: 33, result: { code: 'peer_gone', relay: RELAY } });
    expect(target).toMatchObject({ endedAt: 33, result: { code: 'unreachable', relay: RELAY } });
  });

  it('does not take a payload from a user who is still deciding', async () => {
    const tap = atEvent(3, ({ target }) => setTimeout(target.leave, 1000, 999, 'both'));
    const { source, stored } = await play({ tap, target: { confirm: after(60, true) } });
    expect([source.result, stored]).toEqual(['unconfirmed', [PAYLOAD]]);
  });

  it('only delays the news of a denial', async () => {
    const tap = atEvent(1, ({ source }) => setTimeout(source.leave, 1000, 20, 'both'));
    const scene = { tap, source: { confirm: never }, target: { confirm: after(2, false) } };
    expect((await play(scene)).source.result).toMatchObject({ code: 'user_denied' });
  });

  it('does not hold up a user who cancels', async () => {
    const controller = new AbortController();
    const tap = atEvent(2, ({ target }) => {
      target.leave(999, 'both');
      controller.abort();
    });
    const { target } = await play({ tap, target: { confirm: never, signal: controller.signal } });
    expect(target).toMatchObject({ endedAt: 3, result: { code: 'cancelled' } });
  });
});

it('does not wait for the other device when both users deny at once', async () => {
  const deny = { confirm: after(1, false) };
  const { source, target } = await play({ source: deny, target: deny });
  expect([source.endedAt, target.endedAt]).toEqual([1, 1]);
});

it('repeats the offer until sas-confirm, and the rest in order until complete', async () => {
  const { source, target } = await play({
    source: { confirm: after(7, true) },
    target: { confirm: after(14, true) },
  });
  const order = (side: typeof source) =>
    framesOf(side, 'EVENT').map(([, event]) => published(side).indexOf(JSON.stringify(event)));
  expect(order(target)).toEqual([0, 0, 0, 1]);
  expect(order(source)).toEqual([0, 1, 0, 1, 0, 1]);
});

it('outlives connections that last 10 s, and keeps a quiet one that is alive', async () => {
  const short = await play({
    network: { [RELAY]: { limits: { connectionSecs: 10 } } },
    scanAfter: 60,
  });
  const quiet = await play({ scanAfter: 60 });
  expect([short.source.result, quiet.source.result]).toEqual(['stored', 'stored']);
  expect(short.source.sockets.length).toBeGreaterThan(5);
  expect(quiet.source.sockets).toHaveLength(1);
});

it('is patient with a link whose round trip takes 6 s', async () => {
  const { stored, source } = await play({ network: { [RELAY]: { latencyMs: 3000 } } });
  expect([stored, source.sockets.length]).toEqual([[PAYLOAD], 1]);
});

describe('a refused subscription', () => {
  function refusingFor(seconds: number, reason: string) {
    let until: number | undefined;
    const intercept: RelayBehaviour['intercept'] = ([verb, id], socket) => {
      until ??= Date.now() + seconds * 1000;
      if (verb !== 'REQ' || Date.now() >= until) return false;
      socket.reply(JSON.stringify(['CLOSED', id, reason]));
      return true;
    };
    return { [RELAY]: { intercept } };
  }

  it.each([
    'error: #p already has a live subscriber',
    'blocked: this recipient already has a subscriber',
    'rate-limited: the relay has no room for new sessions',
  ])('is asked for again after "%s"', async (reason) => {
    const { source, shownAt } = await play({ network: refusingFor(9, reason) });
    expect([shownAt, source.result, source.sockets.length]).toEqual([10, 'stored', 1]);
  });

  it('is an error after three tries if the relay took the sign-in and still asks for one', async () => {
    const intercept: RelayBehaviour['intercept'] = ([verb, subject], socket) => {
      const say = (...message: unknown[]) => socket.reply(JSON.stringify(message));
      if (verb === 'AUTH') say('OK', (subject as { id: string }).id, true, '');
      if (verb !== 'REQ') return true;
      say('AUTH', 'a challenge');
      say('CLOSED', subject, 'auth-required: members only');
      return true;
    };
    const { source } = await play({ network: { [RELAY]: { intercept } } });
    expect(source).toMatchObject({ endedAt: 4, result: { code: 'refused', relay: RELAY } });
  });

  it('is an error at once if asking again is no use', async () => {
    const { source } = await play({ network: refusingFor(9, 'blocked: members only') });
    expect(source).toMatchObject({ endedAt: 0, result: { code: 'refused', relay: RELAY } });
  });
});

describe("a relay that counts every try against six, as buzz's does", () => {
  it('gets each event twice at most', async () => {
    const { source, target } = await play({
      network: counting(() => false),
      source: { confirm: after(40, true) },
      target: { confirm: after(60, true) },
    });
    expect(source.result).toBe('stored');
    expect([source, target].map((side) => framesOf(side, 'EVENT').length)).toEqual([4, 3]);
  });

  it('has room for the blank that tests the clock, and the target never sees that', async () => {
    const offer = vi.spyOn(TargetSession.prototype, 'offer').mockImplementationOnce(function (
      this: TargetSession,
    ) {
      const now = Date.now();
      vi.setSystemTime(now - 60_000);
      const step = this.offer();
      vi.setSystemTime(now);
      return step;
    });
    const seenByTarget: Frame[] = [];
    const { source, target } = await play({
      network: counting(() => false),
      tap: (side, _, frame, __, to) =>
        side === 'target' && to === 'device' && seenByTarget.push(frame),
      source: { confirm: after(20, true) },
      target: { confirm: after(40, true) },
    });
    offer.mockRestore();
    expect([source.result, target.result, source.sockets.length]).toEqual(['stored', undefined, 1]);
    expect([published(source).length, framesOf(source, 'EVENT').length]).toEqual([3, 5]);
    expect(seenByTarget.filter(([verb]) => verb === 'EVENT')).toHaveLength(2);
  });

  it('gets a new connection when waiting for the peer has used up the six', async () => {
    let backAt = 0;
    const tap = atEvent(2, () => (backAt = Date.now() + 20_000));
    const { source } = await play({ network: counting(() => Date.now() < backAt), tap });
    expect([source.result, source.sockets.length]).toEqual(['stored', 2]);
  });
});
