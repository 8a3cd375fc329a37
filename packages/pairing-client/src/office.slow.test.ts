import { once } from 'node:events';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { residentMegabytes, subscription, transfer } from '../test/relays.ts';
import { startRelayOnSharedClock } from '../test/shared-clock.ts';

vi.mock('@noble/curves/secp256k1.js', async (real) =>
  (await import('../test/fast-curves.ts')).withFastCurves(await real()),
);

const PAIRINGS = 1000;
/** So many connect together. This one process must send all their headers within the relay's 5 s. */
const WAVE = 50;

it('finishes 1,000 pairings at once in 256 MB, beside 2,000 idle sockets, by default', async () => {
  // All devices share this process. The clock stands still, so that its speed ends no session.
  const { relay } = await startRelayOnSharedClock();
  const idlers: WebSocket[] = [];
  onTestFinished(() => idlers.forEach((socket) => socket.terminate()));
  while (idlers.length < 2000) {
    idlers.push(...Array.from({ length: WAVE }, () => new WebSocket(relay.url)));
    await Promise.all(idlers.slice(-WAVE).map((socket) => once(socket, 'open')));
  }
  for (const socket of idlers.slice(1000)) socket.send(subscription());

  const megabytes: number[] = [];
  const measure = () => megabytes.push(residentMegabytes(relay.child.pid!));
  const questions: ((isYes: boolean) => void)[] = [];
  const join = (index: number) =>
    new Promise<ReturnType<typeof transfer>>((bothAsked) => {
      let asked = 0;
      const confirm = () =>
        new Promise<boolean>((answer) => {
          questions.push(answer);
          if (++asked === 2) bothAsked(pairing);
        });
      const users = { source: { confirm }, target: { confirm } };
      const pairing = transfer([relay.url], `secret ${index}`, users);
    });
  const pairings: ReturnType<typeof transfer>[] = [];
  while (pairings.length < PAIRINGS) {
    const wave = Array.from({ length: WAVE }, (_, index) => join(pairings.length + index));
    pairings.push(...(await Promise.all(wave)));
  }
  measure();
  for (const approve of questions) approve(true);

  expect(new Set(await Promise.all(pairings.map(({ sent }) => sent)))).toEqual(new Set(['stored']));
  measure();
  expect(pairings.map(({ store }) => store.mock.calls[0][0].value)).toEqual(
    pairings.map((_, index) => `secret ${index}`),
  );
  console.log({ megabytes });
  expect(Math.max(...megabytes)).toBeLessThan(256);
});
