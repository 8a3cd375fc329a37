import { TargetSession } from '@buzz/pairing-core';
import { describe, expect, it, vi } from 'vitest';
import { after, never, OTHER, PAYLOAD, play, published, RELAY } from '../test/pairing.ts';

vi.mock('@noble/curves/secp256k1.js', async (real) =>
  (await import('../test/fast-curves.ts')).withFastCurves(await real()),
);

function abortedAfter(seconds: number) {
  const controller = new AbortController();
  const confirm = () => {
    setTimeout(() => controller.abort(), seconds * 1000);
    return never();
  };
  return { signal: controller.signal, confirm };
}

describe('a pairing that goes well', () => {
  it.each([
    ['the source', 1, 20],
    ['the target', 85, 1],
  ])('shows one code on both devices when %s approves first', async (_, sourceWait, targetWait) => {
    const [sourceConfirm, targetConfirm] = [sourceWait, targetWait].map((s) =>
      vi.fn(after(s, true)),
    );
    const { source, target, stored } = await play({
      source: { confirm: sourceConfirm },
      target: { confirm: targetConfirm },
    });
    expect(stored).toEqual([PAYLOAD]);
    expect(source).toMatchObject({ result: 'stored', endedAt: Math.max(sourceWait, targetWait) });
    const [code] = sourceConfirm.mock.calls.flat() as unknown[];
    expect(code).toMatch(/^\d{6}$/);
    expect(targetConfirm).toHaveBeenCalledExactlyOnceWith(
      code,
      expect.any(AbortSignal),
      expect.any(Number),
      true,
    );
    expect([source, target].map((side) => published(side).length)).toEqual([3, 3]);
    expect([source.sockets.length, target.sockets.length]).toEqual([1, 1]);
  });

  it('leaves no socket or timer behind', async () => {
    let timersAtEnd;
    const store = () => void setTimeout(() => (timersAtEnd = vi.getTimerCount()), 500);
    const { source, target } = await play({ target: { store } });
    expect([...source.sockets, ...target.sockets].map(({ isClosed }) => isClosed)).toEqual([
      true,
      true,
    ]);
    expect(timersAtEnd, "only the relay's own").toBe(1);
  });

  it('waits 110 s for a scan', async () => {
    expect((await play({ scanAfter: 110 })).source.result).toBe('stored');
  });

  it("listens for as long as the target's user may be reading", async () => {
    const { source, target, stored } = await play({
      scanAfter: 100,
      target: { confirm: after(110, true) },
    });
    expect(source).toMatchObject({ result: 'stored', endedAt: 210 });
    expect(target).toMatchObject({ result: undefined, endedAt: 210 });
    expect(stored).toEqual([PAYLOAD]);
  });
});

describe('approval', () => {
  it.each([false, 'yes', 1, undefined])('is refused on the source by %j', async (answer) => {
    const { source, target, stored } = await play({ source: { confirm: () => answer as boolean } });
    expect(source.result).toMatchObject({
      code: 'user_denied',
      message: expect.stringContaining('this device'),
    });
    expect(target.result).toMatchObject({
      code: 'user_denied',
      message: expect.stringContaining('other device'),
    });
    expect([stored, published(source).length], 'the nonce and the abort').toEqual([[], 2]);
  });

  it('is refused on the target after the payload has arrived, and nothing is stored', async () => {
    const { source, stored } = await play({ target: { confirm: after(5, false) } });
    expect(source).toMatchObject({ result: { code: 'user_denied' }, endedAt: 5 });
    expect(stored).toEqual([]);
  });

  it('closes the other prompt, and counts for nothing after the end', async () => {
    const confirm = vi.fn((_code: string, _signal: AbortSignal) => after(10, true)());
    const { source } = await play({ source: { confirm }, target: { confirm: () => false } });
    expect(confirm.mock.calls[0][1].aborted).toBe(true);
    expect(published(source), 'only the nonce').toHaveLength(1);
  });
});

describe('expiry is reported as expiry, though the relay hangs up then too', () => {
  it('when nobody scans, and at once to a device that scans too late', async () => {
    const confirm = vi.fn(() => true);
    const { source, target } = await play({ scanAfter: 130, target: { confirm } });
    expect(source).toMatchObject({ result: { code: 'expired' }, endedAt: 120 });
    expect(target).toMatchObject({ result: { code: 'expired', relay: RELAY }, endedAt: 130 });
    expect(confirm).not.toHaveBeenCalled();
  });

  it('as likely at once, and as certain 30 s later, if the relay has forgotten the source', async () => {
    const confirm = vi.fn(() => true);
    const onStatus = vi.fn();
    const { target } = await play({ scanAfter: 500, target: { confirm, onStatus } });
    expect(target).toMatchObject({ result: { code: 'expired', relay: RELAY }, endedAt: 530 });
    expect(published(target), 'the offer, and no abort').toHaveLength(1);
    expect(onStatus).toHaveBeenLastCalledWith({
      state: 'waiting_for_peer',
      problem: expect.objectContaining({ code: 'expired' }),
    });
    expect(confirm).not.toHaveBeenCalled();
  });

  it('on both devices when nobody answers', async () => {
    const { source, target } = await play({ scanAfter: 60, source: { confirm: never } });
    expect(source).toMatchObject({ result: { code: 'expired' }, endedAt: 120 });
    expect(target).toMatchObject({ result: { code: 'expired' }, endedAt: 120 });
  });
});

describe('storing', () => {
  it('comes before complete', async () => {
    const { source } = await play({ target: { store: after(7, undefined) } });
    expect(source).toMatchObject({ result: 'stored', endedAt: 7 });
  });

  it('fails on both devices if it throws', async () => {
    const cause = new Error('The disk is full.');
    const { source, target } = await play({ target: { store: () => Promise.reject(cause) } });
    expect(source.result).toMatchObject({ code: 'not_stored' });
    expect(target.result).toMatchObject({ code: 'not_stored', cause });
  });

  it('is a success even if it outlasts the session', async () => {
    const { target } = await play({ target: { store: after(150, undefined) } });
    expect(target).toMatchObject({ result: undefined, endedAt: 150 });
  });

  it("leaves the source unconfirmed if the target's time runs out meanwhile", async () => {
    const { source, target } = await play({
      target: {
        // Devices share the test's clock, so it jumps only while the target looks at it.
        store() {
          vi.spyOn(TargetSession.prototype, 'complete').mockImplementationOnce(function (
            this: TargetSession,
          ) {
            const now = Date.now();
            vi.setSystemTime(this.deadline);
            const step = this.tick();
            vi.setSystemTime(now);
            return step;
          });
        },
      },
    });
    expect(source).toMatchObject({ result: 'unconfirmed', endedAt: 0 });
    expect(target.result).toBeUndefined();
  });

  it('is not called a denial because the signal fired meanwhile', async () => {
    const controller = new AbortController();
    const store = () => (controller.abort(), after(2, undefined)());
    const { source, target } = await play({ target: { store, signal: controller.signal } });
    expect([source.result, target.result]).toEqual(['stored', undefined]);
  });
});

describe('stopping', () => {
  it.each([
    ['source', 'target'],
    ['target', 'source'],
  ] as const)('by a signal on the %s tells the %s', async (self, other) => {
    const sides = await play({ [self]: abortedAfter(4) });
    expect(sides[self]).toMatchObject({ result: { code: 'cancelled' }, endedAt: 4 });
    expect(sides[other]).toMatchObject({ result: { code: 'user_denied' }, endedAt: 4 });
  });

  it('by a signal that has already fired opens no socket', async () => {
    const { source } = await play({ source: { signal: AbortSignal.abort() } });
    expect(source).toMatchObject({ result: { code: 'cancelled' }, sockets: [] });
  });

  it("by a callback's exception passes it on, and tells the other device", async () => {
    const error = new Error('No screen.');
    const { source, target } = await play({ source: { confirm: () => Promise.reject(error) } });
    expect(source.result).toBe(error);
    expect(target.result).toMatchObject({ code: 'protocol_error' });
  });

  it.each(['onStatus', 'onRelayError'])(
    'by a late rejection of %s passes it on, and sends no payload',
    async (name) => {
      const error = new Error('No screen.');
      const { source, stored } = await play({
        network: { [RELAY]: {}, [OTHER]: { isDown: true } },
        source: {
          confirm: after(5, true),
          [name]: () => after(2, error)().then((late) => Promise.reject(late)),
        },
      });
      expect([source.result, stored]).toEqual([error, []]);
    },
  );

  it('by a failure to show the code does not wait for a scan', async () => {
    const error = new Error('No screen.');
    const { source } = await play({ source: { showUri: () => Promise.reject(error) } });
    expect(source).toMatchObject({ result: error, endedAt: 0 });
  });
});
