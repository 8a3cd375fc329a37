import { describe, expect, it } from 'vitest';
import { Outsider } from '../testing/peers.ts';
import { testRelay } from '../testing/relay.ts';
import { Ledger } from './ledger.ts';
import { DEFAULT_LIMITS } from './limits.ts';
import type { RoutableEvent } from './requests.ts';
import { Router } from './router.ts';

const ALICE = 'a1'.repeat(32);
const BOB = 'b0'.repeat(32);

it('forwards an event to its recipient alone, and keeps no history', () => {
  const { connect, listener, eventFor } = testRelay();
  const [alice, bob, event] = [listener(ALICE), listener(BOB), eventFor(ALICE)];
  connect().publish(event);
  expect([alice.delivered(), bob.delivered()]).toEqual([[event.id], []]);
  alice.connection.disconnect();
  expect(listener(ALICE).inbox).toEqual([['EOSE', 'pair']]);
});

it('refuses an event that nobody waits for, and takes it when it is sent again', () => {
  const { connect, listener, eventFor } = testRelay();
  const [sender, event] = [connect(), eventFor(ALICE)];
  expect(sender.publish(event)).toEqual([false, expect.stringMatching(/^mute: /)]);
  const alice = listener(ALICE);
  expect(sender.publish(event)).toEqual([true, '']);
  expect(alice.delivered()).toEqual([event.id]);
});

it('says OK to a known id, and forwards it once to each new subscription', () => {
  const { connect, listener, eventFor } = testRelay();
  const [sender, event] = [connect(), eventFor(ALICE)];
  for (let round = 0; round < 2; round++) {
    const alice = listener(ALICE);
    expect([sender.publish(event)?.[0], sender.publish(event)?.[0]]).toEqual([true, true]);
    expect(alice.delivered()).toEqual([event.id]);
    alice.connection.disconnect();
    expect(sender.publish(event)).toEqual([true, expect.stringMatching(/^duplicate: /)]);
  }
});

it('gives a recipient twelve distinct events, across subscriptions, until 300 s have passed', () => {
  const { connect, listener, eventFor, wait } = testRelay();
  const isDelivered = () => {
    const alice = listener(ALICE);
    connect().publish(eventFor(ALICE));
    alice.connection.disconnect();
    return alice.delivered().length === 1;
  };
  expect(Array.from({ length: 13 }, isDelivered)).toEqual([...Array(12).fill(true), false]);
  wait(299);
  expect(isDelivered()).toBe(false);
  wait(1);
  expect(isDelivered()).toBe(true);
});

describe('one subscriber for each recipient', () => {
  it('keeps its place for as long as it answers pings', () => {
    const { connect, listener, eventFor, wait } = testRelay();
    const alice = listener(ALICE);
    for (let round = 1; round <= 30; round++) {
      wait(2);
      expect(alice.seen.pings).toBe(round);
      const rival = connect();
      expect(rival.subscribe(ALICE)?.[0]).toBe('CLOSED');
      rival.connection.disconnect();
      alice.connection.receivePong();
    }
    connect().publish(eventFor(ALICE));
    expect(alice.delivered()).toHaveLength(1);
  });

  it('loses it to a new connection 5 s after it died', () => {
    const { connect, listener, eventFor, wait } = testRelay();
    const [dead, reborn] = [listener(ALICE), connect()];
    wait(4);
    expect(reborn.subscribe(ALICE)?.[0]).toBe('CLOSED');
    wait(1);
    expect(reborn.subscribe(ALICE)?.[0]).toBe('EOSE');
    expect(dead.seen.closed).toBe('no answer to ping');

    // The old socket's own close comes later, and must not take the new subscription with it.
    dead.connection.disconnect();
    connect().publish(eventFor(ALICE));
    expect(reborn.delivered()).toHaveLength(1);
  });

  it('is left alone while it is silent and nobody wants its place', () => {
    const { listener, wait } = testRelay();
    const { seen } = listener(ALICE);
    wait(100);
    expect(seen).toEqual({ pings: 1, closed: undefined });
  });
});

describe('a full memory', () => {
  it('refuses new recipients, and lets a session under way reconnect and finish', () => {
    const { connect, listener, eventFor, wait } = testRelay({ maxRememberedEvents: 1 });
    const [source, target] = [new Outsider(), new Outsider()];
    const sourceSocket = listener(source.pubkey);
    const firstTargetSocket = listener(target.pubkey);
    firstTargetSocket.publish(eventFor(source.pubkey, {}, target));
    firstTargetSocket.connection.disconnect();

    expect(connect().subscribe(BOB)).toEqual([
      'CLOSED',
      'pair',
      expect.stringContaining('no room'),
    ]);
    const targetSocket = listener(target.pubkey);
    expect(sourceSocket.publish(eventFor(target.pubkey, {}, source))).toEqual([true, '']);
    expect(targetSocket.publish(eventFor(source.pubkey, {}, target))).toEqual([true, '']);

    wait(300);
    expect(connect().subscribe(BOB)?.[0]).toBe('EOSE');
  });

  it('cannot be entered by writing to a session under way', () => {
    const { connect, listener, eventFor } = testRelay({ maxRememberedEvents: 1 });
    const newcomer = new Outsider();
    listener(ALICE).publish(eventFor(ALICE));
    const socket = connect();
    expect(socket.publish(eventFor(ALICE, {}, newcomer))).toEqual([true, '']);
    expect(socket.subscribe(newcomer.pubkey)?.[0]).toBe('CLOSED');
  });

  it('takes 50,000 events', () => {
    const router = new Router(DEFAULT_LIMITS);
    const subscriber = { deliver() {}, yieldIfSilent() {} };
    let count = 0;
    while (count <= 60_000 && !router.subscribe(`${count}`, subscriber)) {
      router.forward({ id: `${count}`, tags: [['p', `${count}`]] } as RoutableEvent, 0);
      router.unsubscribe(`${count++}`);
    }
    expect(count).toBe(50_000);
  });

  it('frees each recipient in turn, though an earlier one stays busy', () => {
    const ledger = new Ledger(300);
    ledger.remember(ALICE, 0, 'first');
    ledger.remember(BOB, 1000, 'second');
    ledger.remember(ALICE, 2000, 'third');
    ledger.expire(301_000);
    expect([ledger.eventIds(BOB), ledger.eventCount]).toEqual([undefined, 2]);
  });
});
