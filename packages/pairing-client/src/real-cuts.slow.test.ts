import { connect, createServer, type Socket } from 'node:net';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { serve, transfer } from '../test/relays.ts';
import { startRelayOnSharedClock } from '../test/shared-clock.ts';

type Relay = { url: string; port: number };

/** A TCP proxy to the relay. `fate` sees each chunk that has a NIP-01 frame, and may lose it. */
async function unreliableProxy(
  relay: Relay,
  fate: () => 'reset' | 'silence' | undefined,
  isUp = () => true,
) {
  const sockets: Socket[] = [];
  onTestFinished(() => sockets.forEach((socket) => socket.destroy()));
  const server = createServer((near) => {
    sockets.push(near.on('error', () => {}));
    if (!isUp()) return;
    const far = connect(relay.port, '127.0.0.1').on('error', () => {});
    sockets.push(far);
    let isCut = false;
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on('data', (chunk) => {
        const isText = chunk[0] === 0x81;
        const cut = isText && !isCut && fate();
        isCut ||= Boolean(cut) || !isUp();
        if (cut === 'reset') for (const socket of [near, far]) socket.resetAndDestroy();
        if (!isCut) to.write(chunk);
      });
      from.on('close', () => isCut || to.end());
    }
  });
  return serve(server);
}

const cuts = fc.array(fc.record({ gap: fc.nat(7), kind: fc.constantFrom('reset', 'silence') }), {
  minLength: 1,
  maxLength: 2,
});

async function runWithCuts(
  relay: Relay,
  plan: { gap: number; kind: 'reset' | 'silence' }[],
  value: string,
) {
  let [frames, made] = [0, 0];
  const url = await unreliableProxy(relay, () => {
    if (made === plan.length || frames++ < plan[made].gap) return undefined;
    frames = 0;
    return plan[made++].kind;
  });
  const { sent, received, store } = transfer([url], value);
  // A source whose `complete` was lost would wait out its two minutes. It is stopped with the test.
  sent.catch(() => {});
  expect(await Promise.race([received, sent.then(() => received)])).toBeUndefined();
  expect(store).toHaveBeenCalledExactlyOnceWith({ type: 'custom', value });
  expect(made).toBeGreaterThan(0);
}

async function runWithTargetAway(relay: Relay, seconds: number) {
  let backAt = 0;
  const isUp = () => Date.now() >= backAt;
  const { sent, received, store } = transfer([relay.url], 'a secret', {
    source: { confirm: () => ((backAt = Date.now() + seconds * 1000), true) },
    target: { relay: await unreliableProxy(relay, () => undefined, isUp) },
  });
  expect(await Promise.all([sent, received])).toEqual(['stored', undefined]);
  expect(store).toHaveBeenCalledOnce();
  expect(isUp()).toBe(true);
}

// Side by side, since they mostly wait.
it('delivers 36 of 36 through cut TCP connections, and to a target away for 20 s', async () => {
  const { relay, passTimeDuring } = await startRelayOnSharedClock();
  const plans = fc.sample(fc.noBias(cuts), { seed: 1, numRuns: 36 });
  const runs = plans.map((plan, index) => runWithCuts(relay, plan, `secret ${index}`));
  const all = Promise.all([...runs, runWithTargetAway(relay, 20)]);
  expect(await passTimeDuring(all)).toHaveLength(37);
});
