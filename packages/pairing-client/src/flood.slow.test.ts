import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { SourceSession } from '@buzz/pairing-core';
import { expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { residentMegabytes, startOurRelay, subscription, transfer } from '../test/relays.ts';

const MAX_CONNECTIONS = 128;
const FLOOD_MS = 8000;
const MAX_ROUNDS = 400;

/** It passes every check but the last, so the relay does all its work on it. */
function forgery() {
  const session = new SourceSession({ relays: ['ws://a'], payload: { type: 'nsec', value: 'x' } });
  const [[event], [other]] = [session.rehearse().send, session.rehearse().send];
  return JSON.stringify(['EVENT', { ...event, sig: event.sig.slice(0, 64) + other.sig.slice(64) }]);
}

it('keeps its limits and its memory under a flood, and a begun pairing finishes', async () => {
  const relay = await startOurRelay({ BUZZ_PAIR_RELAY_MAX_CONNECTIONS: String(MAX_CONNECTIONS) });
  onTestFinished(() => void relay.stop('SIGKILL'));
  const idleMegabytes = residentMegabytes(relay.child.pid!);

  let approve!: (isYes: boolean) => void;
  const approval = new Promise<boolean>((resolve) => (approve = resolve));
  let waiting = 0;
  const user = { confirm: () => ((waiting += 1), approval) };
  const { sent, store } = transfer([relay.url], 'a secret', { source: user, target: user });
  await expect.poll(() => waiting, { timeout: 20_000 }).toBe(2);

  const seen: Record<string, number> = {};
  const count = (name: string) => (seen[name] = (seen[name] ?? 0) + 1);
  const leftovers = new Set<() => void>();
  onTestFinished(() => leftovers.forEach((destroy) => destroy()));

  /** Resolves to whether the relay let it in, once it has closed or `abuse` is done with it. */
  function visit(abuse?: (socket: WebSocket) => void) {
    const socket = new WebSocket(relay.url);
    const destroy = () => socket.terminate();
    leftovers.add(destroy);
    socket.on('error', ({ message }) => count(message.includes('503') ? '503' : 'dropped'));
    socket.on('message', (data: Buffer) => {
      const [verb, , isAccepted, reason] = JSON.parse(data.toString());
      count(verb === 'OK' ? `${isAccepted} ${reason}` : verb);
    });
    return new Promise<boolean>((resolve) => {
      socket.on('open', () => {
        if (abuse) return abuse(socket);
        socket.send(subscription());
        resolve(true);
      });
      socket.on('close', (code) => {
        leftovers.delete(destroy);
        count(`close ${code}`);
        resolve(false);
      });
    });
  }

  async function sendNoHeaders() {
    const socket = connect(relay.port, '127.0.0.1').resume();
    leftovers.add(() => socket.destroy());
    await once(socket, 'close').catch(() => {});
  }

  const forged = forgery();
  const repeat = (frame: string) => (socket: WebSocket) => {
    for (let sends = 0; sends < 30; sends++) socket.send(frame);
  };
  const abuses = [
    repeat(forged),
    repeat('['.repeat(4096)),
    (socket: WebSocket) => socket.send('x'.repeat(200_000)),
    (socket: WebSocket) => socket.send(Buffer.alloc(100)),
    (socket: WebSocket) => socket.send(Buffer.of(0xff), { binary: false }),
  ];

  const idlers = await Promise.all(Array.from({ length: 100 }, () => visit()));
  const stopAt = Date.now() + FLOOD_MS;
  async function keepUp(work: () => Promise<unknown>, pauseMs = 0) {
    for (let round = 0; round < MAX_ROUNDS && Date.now() < stopAt; round++) {
      await work();
      await sleep(pauseMs);
    }
  }
  let peakMegabytes = 0;
  const flood = Promise.all([
    ...Array.from({ length: 40 }, (_, n) => keepUp(() => visit(abuses[n % abuses.length]))),
    ...Array.from({ length: 100 }, () =>
      keepUp(() => Promise.race([sendNoHeaders(), sleep(4000)])),
    ),
    keepUp(async () => {
      peakMegabytes = Math.max(peakMegabytes, residentMegabytes(relay.child.pid!));
    }, 250),
  ]);

  await sleep(FLOOD_MS / 4);
  approve(true);
  expect(await sent).toBe('stored');
  expect(store).toHaveBeenCalledOnce();
  await flood;

  // No place has leaked, and none was made: what the idlers left is free again, and no more.
  async function countIdlers() {
    idlers.push(...(await Promise.all(Array.from({ length: 40 }, () => visit()))));
    return idlers.filter(Boolean).length;
  }
  await expect.poll(countIdlers, { timeout: 20_000, interval: 500 }).toBe(MAX_CONNECTIONS);
  expect(await countIdlers()).toBe(MAX_CONNECTIONS);

  console.log({ idleMegabytes, peakMegabytes, seen });
  expect(peakMegabytes - idleMegabytes).toBeLessThan(100);
  expect(Object.keys(seen)).toEqual(
    expect.arrayContaining([
      '503',
      'NOTICE',
      'false invalid: wrong id or signature',
      'false rate-limited: too many events',
      ...[1003, 1007, 1008, 1009].map((code) => `close ${code}`),
    ]),
  );
  expect(Object.keys(seen).filter((answer) => answer.startsWith('true'))).toEqual([]);
  expect(relay.stderr).toBe('');
});
