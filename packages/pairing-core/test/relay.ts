import { schnorr } from '@noble/curves/secp256k1.js';
import type { PairingEvent } from '../src/index.ts';
import { PairingRelay, type RelayLimits, type VerifySignature } from '../src/relay/index.ts';
import { Clock, Outsider } from './peers.ts';

export const filterFor = (pubkey: string) => ({ kinds: [24134], '#p': [pubkey] });

/** The real relay with real signatures, on a clock that the test moves. */
export function testRelay(
  limits: Partial<RelayLimits> = {},
  verifySignature: VerifySignature = schnorr.verify,
) {
  const clock = new Clock();
  const relay = new PairingRelay({ verifySignature, now: clock.now, limits });
  const author = new Outsider();
  let serial = 0;

  /** A new signed event each time. */
  function eventFor(recipient: string, overrides: object = {}, from = author) {
    const content = `Ag${serial++}`.padEnd(132, 'x');
    const created_at = Math.floor(clock.time / 1000);
    return from.sign({ kind: 24134, tags: [['p', recipient]], content, created_at, ...overrides });
  }

  function connect() {
    const inbox: unknown[][] = [];
    const seen = { pings: 0, closed: undefined as string | undefined };
    const connection = relay.connect({
      send: (text) => inbox.push(JSON.parse(text)),
      ping: () => (seen.pings += 1),
      close: (reason) => (seen.closed = reason),
    });
    /** Returns the relay's answer. */
    function say(...message: unknown[]) {
      const before = inbox.length;
      connection.receive(JSON.stringify(message));
      return inbox.slice(before).at(-1);
    }
    return {
      connection,
      seen,
      inbox,
      say,
      subscribe: (pubkey: string) => say('REQ', 'pair', filterFor(pubkey)),
      publish: (event: unknown) => say('EVENT', event)?.slice(2),
      delivered: () =>
        inbox.filter(([verb]) => verb === 'EVENT').map(([, , event]) => (event as PairingEvent).id),
    };
  }

  function listener(pubkey: string) {
    const client = connect();
    client.subscribe(pubkey);
    return client;
  }

  function wait(seconds: number) {
    for (let second = 0; second < seconds; second++) {
      clock.time += 1000;
      relay.tick();
    }
  }

  return { relay, clock, eventFor, connect, listener, wait };
}
