import { randomBytes } from 'node:crypto';
import { TargetSession } from '@buzz/pairing-core';
import { describe, expect, it, vi } from 'vitest';
import type { RelayBehaviour, SimulatedSocket } from '../test/network.ts';
import {
  after,
  never,
  OTHER,
  PAYLOAD,
  playVersion1 as play,
  published,
  RELAY,
  SILENT,
} from '../test/pairing.ts';

vi.mock('@noble/curves/secp256k1.js', async (real) =>
  (await import('../test/fast-curves.ts')).withFastCurves(await real()),
);

type Intercept = NonNullable<RelayBehaviour['intercept']>;

/** Steps in whenever the nth distinct event reaches the relay: 1 is the offer, and 3 the payload. */
function atEvent(n: number, act: (id: string, socket: SimulatedSocket) => unknown) {
  const ids: string[] = [];
  const intercept: Intercept = ([verb, event], socket) => {
    if (verb !== 'EVENT') return false;
    const { id } = event as { id: string };
    if (!ids.includes(id)) ids.push(id);
    if (id !== ids[n - 1]) return false;
    act(id, socket);
    return true;
  };
  return { [RELAY]: { intercept } };
}

const refusing = (n: number, reason: string) =>
  atEvent(n, (id, socket) => socket.reply(JSON.stringify(['OK', id, false, reason])));

describe('several relays', () => {
  it('carry the same events, and the secret is stored once', async () => {
    const { source, target, stored } = await play({
      network: { [RELAY]: {}, [OTHER]: {} },
      source: { confirm: after(1, true) },
    });
    expect([source.result, stored]).toEqual(['stored', [PAYLOAD]]);
    for (const { sockets } of [source, target]) expect(sockets[0].sent).toEqual(sockets[1].sent);
  });

  it('are all subscribed before the QR code is shown', async () => {
    const network = { [RELAY]: {}, [OTHER]: { latencyMs: 700 } };
    const { source, shownAt } = await play({ network, target: { relay: OTHER } });
    expect([shownAt, source.result]).toEqual([2, 'stored']);
  });

  it('are held up for 3 s by a silent one, which is reported', async () => {
    const onRelayError = vi.fn();
    const source = { relays: [SILENT, RELAY], onRelayError, confirm: after(40, true) };
    const outcome = await play({ source });
    expect([outcome.shownAt, outcome.source.result]).toEqual([3, 'stored']);
    expect(onRelayError.mock.calls).toMatchObject([[{ code: 'unreachable', relay: SILENT }]]);
  });

  it('survive the loss of one in the middle', async () => {
    const network = { ...atEvent(2, (_, socket) => socket.hangUp()), [OTHER]: { latencyMs: 50 } };
    expect((await play({ network })).source.result).toBe('stored');
  });

  it('leave it unconfirmed if one may have carried the payload, though another refused it', async () => {
    const network = {
      [OTHER]: refusing(3, 'blocked: no')[RELAY],
      ...atEvent(3, (_, socket) => socket.hangUp()),
    };
    const { source } = await play({ network, source: { confirm: after(1, true) } });
    expect(source.result).toBe('unconfirmed');
  });

  it('are each named when all fail, under the code of one that answered', async () => {
    const network = { [RELAY]: { limits: { maxRememberedEvents: 0 } } };
    const { source, shownAt } = await play({ network, source: { relays: [SILENT, RELAY] } });
    expect(shownAt).toBeUndefined();
    expect(source).toMatchObject({ endedAt: 30, result: { code: 'refused', relay: RELAY } });
    expect(String(source.result)).toMatch(/silent.example .*not answer.*\n.*no room/);
  });
});

describe('clocks', () => {
  it('drops the jitter for a strict relay', async () => {
    const random = vi.spyOn(crypto, 'getRandomValues');
    // A draw of four bytes is the jitter: 29 s.
    random.mockImplementation((array) => {
      const bytes = array as Uint8Array;
      bytes.set(bytes.length === 4 ? [0, 0, 0, 29] : randomBytes(bytes.length));
      return array;
    });
    const { source, target } = await play({
      network: { [RELAY]: { limits: { clockSkewSecs: 2 } } },
    });
    random.mockRestore();
    expect(source.result).toBe('stored');
    expect(target.sockets[0].sent.map(([verb]) => verb)).toEqual([
      'REQ',
      'EVENT',
      'EVENT',
      'EVENT',
      'CLOSE',
    ]);
  });

  it('dates an offer again that has grown too old by being repeated', async () => {
    const network = { [RELAY]: { limits: { clockSkewSecs: 35 } } };
    const { source, target } = await play({ network, source: { confirm: after(100, true) } });
    expect(source.result).toBe('stored');
    const contents = published(target).map((event) => JSON.parse(event).content);
    expect(contents.length).toBeGreaterThan(2);
    expect(new Set(contents).size, 'one offer, and complete').toBe(2);
  });

  it.each([(uri: string) => uri, (uri: string) => uri.replace('&commit=1', '')])(
    "says that the source's clock is off before its user is asked (%#)",
    async (asSeen) => {
      const confirm = vi.fn(never);
      // Devices share the test's clock. So a target on the relay's time is played from here.
      const now = () => Date.now() + 600_000;
      const network = { [RELAY]: { clockOffsetMs: 600_000 } };
      let sourceSocket: SimulatedSocket;
      const { source } = await play({
        network,
        tap: (_side, _devices, _frame, socket) => (sourceSocket = socket),
        source: {
          confirm,
          showUri(uri) {
            const [offer] = new TargetSession({ uri: asSeen(uri), commit: true, now }).offer().send;
            sourceSocket.reply(JSON.stringify(['EVENT', 'pair', offer]));
          },
        },
      });
      expect(source).toMatchObject({ endedAt: 0, result: { code: 'clock_off', relay: RELAY } });
      expect(confirm).not.toHaveBeenCalled();
    },
  );

  it("says that the target's clock is off before the user is asked", async () => {
    const confirm = vi.fn(never);
    const { target } = await play({
      network: { [RELAY]: { clockOffsetMs: 600_000 } },
      target: { confirm },
    });
    expect(target).toMatchObject({ endedAt: 0, result: { code: 'clock_off', relay: RELAY } });
    expect(confirm).not.toHaveBeenCalled();
  });
});

describe('a relay that misbehaves', () => {
  it.each([
    ['blocked: members only', 'refused', /refused the pairing \(blocked: members only\)/],
    ['invalid: event too large: 70000', 'too_large', /payload this large/],
    [`blocked: \u001B]0;x\u0007\u009B2J\u202E\n${'!'.repeat(999)}`, 'refused', /^[ -~]{1,300}$/],
  ])('by refusing the payload is named with the cause (%#)', async (reason, code, message) => {
    const { source, target } = await play({ network: refusing(3, reason) });
    expect(source.result).toMatchObject({
      code,
      relay: RELAY,
      message: expect.stringMatching(message),
    });
    expect(target).toMatchObject({ endedAt: 0, result: { code: 'protocol_error' } });
  });

  it.each([
    ['auth-required: sign in', 'refused', /NIP-42/],
    ['rate-limited: slow down', 'refused', /is busy/],
    ['no live subscriber', 'peer_gone', /lost sight of the other device/],
  ])(
    'by saying "%s" to the payload for 30 s is named with the cause',
    async (reason, code, text) => {
      const { source } = await play({ network: refusing(3, reason) });
      expect(source).toMatchObject({
        endedAt: 30,
        result: { code, relay: RELAY, message: expect.stringMatching(text) },
      });
    },
  );

  it('by calling the payload a duplicate has taken it', async () => {
    const { source } = await play({ network: refusing(3, 'duplicate: already seen') });
    expect(source.result).toBe('unconfirmed');
  });

  it('by not answering the offer is given 30 s', async () => {
    const { target } = await play({ network: atEvent(1, () => {}) });
    expect(target).toMatchObject({ endedAt: 30, result: { code: 'disconnected', relay: RELAY } });
  });

  it('by hanging up on the payload leaves the transfer unconfirmed', async () => {
    const { source } = await play({ network: atEvent(3, (_, socket) => socket.hangUp()) });
    expect(source.result).toBe('unconfirmed');
  });

  it('by hanging up before the payload is an error, as nothing was sent', async () => {
    const { source } = await play({ network: atEvent(2, (_, socket) => socket.hangUp()) });
    expect(source.result).toMatchObject({ code: 'disconnected', relay: RELAY });
  });

  it('by being slow gets no payload once the user has cancelled', async () => {
    const controller = new AbortController();
    const network = atEvent(2, (id, socket) => {
      controller.abort();
      socket.reply(JSON.stringify(['OK', id, true, '']));
    });
    const { source, target } = await play({ network, source: { signal: controller.signal } });
    expect(source.result).toMatchObject({ message: 'The pairing was cancelled.' });
    expect(source.sockets[0].sent, 'REQ, sas-confirm, abort and CLOSE').toHaveLength(4);
    expect(target.result).toMatchObject({ code: 'user_denied' });
  });

  it('by keeping the payload makes a cancelling user hear that it may be out', async () => {
    const controller = new AbortController();
    const network = atEvent(3, () => controller.abort());
    const { source } = await play({ network, source: { signal: controller.signal } });
    expect(String(source.result)).toContain('may already have reached');
  });

  it('by sending junk changes nothing', async () => {
    const junk = [
      '',
      '{',
      'null',
      '[]',
      '["OK"]',
      '["EVENT","pair",7]',
      '["CLOSED","x",""]',
      '["AUTH","c"]',
      new ArrayBuffer(1),
    ];
    const intercept: Intercept = (_, socket) => {
      for (const data of junk) socket.reply(data);
      return false;
    };
    expect((await play({ network: { [RELAY]: { intercept } } })).source.result).toBe('stored');
  });
});
