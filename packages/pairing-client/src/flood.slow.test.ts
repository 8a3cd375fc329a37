import { connect, type Socket } from 'node:net';
import { SourceSession } from '@buzz/pairing-core';
import { expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { residentMegabytes, subscription, transfer } from '../test/relays.ts';
import { startRelayOnSharedClock } from '../test/shared-clock.ts';

const MAX_CONNECTIONS = 128;
const ROUNDS = 40;

/** It passes every check but the last, so the relay does all its work on it. */
function forgery() {
  const session = new SourceSession({ relays: ['ws://a'], payload: { type: 'nsec', value: 'x' } });
  const [[event], [other]] = [session.rehearse().send, session.rehearse().send];
  return JSON.stringify(['EVENT', { ...event, sig: event.sig.slice(0, 64) + other.sig.slice(64) }]);
}

it('keeps its limits and its memory under a flood, and a begun pairing finishes', async () => {
  // The clock stands still throughout.
  const { relay } = await startRelayOnSharedClock({
    BUZZ_PAIR_RELAY_MAX_CONNECTIONS: String(MAX_CONNECTIONS),
  });
  const idleMegabytes = residentMegabytes(relay.child.pid!);

  const questions: ((isYes: boolean) => void)[] = [];
  let bothAsked!: () => void;
  const asked = new Promise<void>((resolve) => (bothAsked = resolve));
  const user = {
    confirm: () => new Promise<boolean>((answer) => questions.push(answer) === 2 && bothAsked()),
  };
  const { sent, store } = transfer([relay.url], 'a secret', { source: user, target: user });
  await asked;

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

  const silent = new Set<Socket>();
  onTestFinished(() => silent.forEach((socket) => socket.destroy()));
  /** Replaces those that the relay has closed. */
  function keepSilentSockets(total: number) {
    while (silent.size < total) {
      const socket = connect(relay.port, '127.0.0.1').resume();
      silent.add(socket.on('error', () => {}).on('close', () => silent.delete(socket)));
    }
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
  // In the flood it is chance who gets a place, so each abuse has one to itself first.
  for (const abuse of abuses) await visit(abuse);

  let peakMegabytes = 0;
  async function keepAbusing(client: number) {
    for (let round = 0; round < ROUNDS; round++) {
      await visit(abuses[client % abuses.length]);
      if (client !== 0) continue;
      keepSilentSockets(100);
      peakMegabytes = Math.max(peakMegabytes, residentMegabytes(relay.child.pid!));
      if (round === ROUNDS / 4) for (const approve of questions) approve(true);
    }
  }
  const flood = Promise.all(Array.from({ length: 40 }, (_, client) => keepAbusing(client)));

  expect(await sent).toBe('stored');
  expect(store).toHaveBeenCalledOnce();
  await flood;
  for (const socket of silent) socket.destroy();

  // No place has leaked, and none was made: what the idlers left is free again, and no more.
  async function countIdlers() {
    idlers.push(...(await Promise.all(Array.from({ length: 40 }, () => visit()))));
    return idlers.filter(Boolean).length;
  }
  // The relay may still be closing sockets, so each try gives it another turn.
  for (let tries = 0; tries < 100; tries++) if ((await countIdlers()) >= MAX_CONNECTIONS) break;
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
