import { once } from 'node:events';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { residentMegabytes, subscription, transfer } from '../test/relays.ts';
import { startRelayOnSharedClock } from '../test/shared-clock.ts';

vi.mock('@noble/curves/secp256k1.js', async (real) =>
  (await import('../test/fast-curves.ts')).withFastCurves(await real()),
);

const PAIRINGS = 1000;

it('finishes 1,000 pairings at once in 256 MB, beside 2,000 idle sockets, by default', async () => {
  // All devices share this process. The clock stands still, so that its speed ends no session.
  const { relay } = await startRelayOnSharedClock();
  const idlers = Array.from({ length: 2000 }, () => new WebSocket(relay.url));
  onTestFinished(() => idlers.forEach((socket) => socket.terminate()));
  await Promise.all(idlers.map((socket) => once(socket, 'open')));
  for (const socket of idlers.slice(1000)) socket.send(subscription());

  const megabytes: number[] = [];
  const measure = () => megabytes.push(residentMegabytes(relay.child.pid!));
  const questions: ((isYes: boolean) => void)[] = [];
  const confirm = () =>
    new Promise<boolean>((answer) => {
      if (questions.push(answer) < 2 * PAIRINGS) return;
      measure();
      for (const approve of questions) approve(true);
    });
  const pairings = Array.from({ length: PAIRINGS }, (_, index) =>
    transfer([relay.url], `secret ${index}`, { source: { confirm }, target: { confirm } }),
  );

  expect(new Set(await Promise.all(pairings.map(({ sent }) => sent)))).toEqual(new Set(['stored']));
  measure();
  expect(pairings.map(({ store }) => store.mock.calls[0][0].value)).toEqual(
    pairings.map((_, index) => `secret ${index}`),
  );
  console.log({ megabytes });
  expect(Math.max(...megabytes)).toBeLessThan(256);
});
