import { describe, expect, it, vi } from 'vitest';
import { Outsider } from '../../test/peers.ts';
import { filterFor, testRelay } from '../../test/relay.ts';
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
    expect(sender.publish(event)?.[0]).toBe(true);
    expect(sender.publish(event)).toEqual([true, expect.stringMatching(/^duplicate: /)]);
    expect(alice.delivered()).toEqual([event.id]);
    alice.connection.disconnect();
  }
});

it('forwards no event twice to one subscription, in whatever order the repeats come', () => {
  const { connect, listener, eventFor } = testRelay();
  const [dying, sender] = [listener(ALICE), connect()];
  const [confirmation, payload] = [eventFor(ALICE), eventFor(ALICE)];
  sender.publish(confirmation);
  dying.connection.disconnect();
  const alice = listener(ALICE);
  for (const event of [payload, confirmation, payload, confirmation, payload])
    sender.publish(event);
  expect(alice.delivered()).toEqual([payload.id, confirmation.id]);
});

it('forwards to a silent subscriber, and warns the sender until it answers a ping', () => {
  const { connect, listener, eventFor, wait } = testRelay();
  const [alice, sender, event] = [listener(ALICE), connect(), eventFor(ALICE)];
  wait(5);
  expect(sender.publish(event)).toEqual([true, expect.stringMatching(/^mute: /)]);
  alice.connection.receivePong();
  expect(sender.publish(event)).toEqual([true, expect.stringMatching(/^duplicate: /)]);
  expect(alice.delivered()).toEqual([event.id]);
});

it('says OK to a known id while nobody waits for it too, with a warning', () => {
  const { connect, listener, eventFor } = testRelay();
  const [alice, sender, event] = [listener(ALICE), connect(), eventFor(ALICE)];
  sender.publish(event);
  alice.connection.disconnect();
  expect(sender.publish(event)).toEqual([true, expect.stringMatching(/^mute: no live/)]);
});

it('gives a recipient twelve distinct events, across subscriptions, and counts each for 300 s', () => {
  const { connect, listener, eventFor, wait } = testRelay();
  /** How many of so many new events get through. */
  const deliver = (length: number) =>
    Array.from({ length }).flatMap(() => {
      const alice = listener(ALICE);
      connect().publish(eventFor(ALICE));
      alice.connection.disconnect();
      return alice.delivered();
    }).length;
  expect(deliver(2)).toBe(2);
  wait(200);
  expect(deliver(11)).toBe(10);
  wait(99);
  expect(deliver(1)).toBe(0);
  wait(1);
  expect(deliver(3)).toBe(2);
});

describe('one subscriber for each recipient', () => {
  const TAKEN = ['CLOSED', 'pair', expect.stringContaining('already has a subscriber')];
  const EOSE = ['EOSE', 'pair'];

  /** A second connection has just asked for the recipient of the first. */
  function contest() {
    const network = testRelay();
    const [holder, claimant] = [network.listener(ALICE), network.listener(ALICE)];
    return { ...network, holder, claimant };
  }

  it('keeps its place for as long as it answers pings', () => {
    const { listener, eventFor, wait } = testRelay();
    const alice = listener(ALICE);
    for (let round = 1; round <= 30; round++) {
      wait(round % 3);
      const rival = listener(ALICE);
      expect(alice.seen.pings).toBe(round);
      alice.connection.receivePong();
      expect(rival.inbox).toEqual([TAKEN]);
      rival.connection.disconnect();
    }
    alice.publish(eventFor(ALICE));
    expect(alice.delivered()).toHaveLength(1);
  });

  it('loses it to a first REQ that comes just after it died, 3 s later', () => {
    const { holder, claimant, connect, eventFor, wait } = contest();
    wait(2);
    expect([holder.seen.closed, claimant.inbox]).toEqual([undefined, []]);
    wait(1);
    expect([holder.seen.closed, claimant.inbox]).toEqual(['no answer to ping', [EOSE]]);

    // The old socket's own close comes later, and must not take the new subscription with it.
    holder.connection.disconnect();
    connect().publish(eventFor(ALICE));
    expect(claimant.delivered()).toHaveLength(1);
  });

  it('loses it at once 5 s after it died', () => {
    const { connect, listener, wait } = testRelay();
    const dead = listener(ALICE);
    wait(5);
    expect(connect().subscribe(ALICE)).toEqual(EOSE);
    expect(dead.seen.closed).toBe('no answer to ping');
  });

  it('hands it over if its close comes just after the new REQ', () => {
    const { holder, claimant } = contest();
    holder.connection.disconnect();
    expect(claimant.inbox).toEqual([EOSE]);
  });

  it('does not lose it by replacing its own REQ', () => {
    const { holder, claimant } = contest();
    expect([holder.subscribe(ALICE), claimant.inbox]).toEqual([EOSE, [TAKEN]]);
  });

  it('has one claimant at a time, which gets no events and cannot answer for it', () => {
    const { holder, claimant, connect, eventFor } = contest();
    expect(connect().subscribe(ALICE)).toEqual(TAKEN);
    connect().publish(eventFor(ALICE));
    claimant.connection.receivePong();
    expect([holder.delivered().length, claimant.inbox]).toEqual([1, []]);
  });

  it('leaves a refused claimant free to subscribe to another', () => {
    const { holder, claimant } = contest();
    expect(claimant.say('REQ', 'other', filterFor(BOB))?.[0]).toBe('CLOSED');
    holder.connection.receivePong();
    expect(claimant.say('REQ', 'other', filterFor(BOB))).toEqual(['EOSE', 'other']);
  });

  it('is left alone while it is silent and nobody wants its place any more', () => {
    const { holder, claimant, connect, eventFor, wait } = contest();
    claimant.say('CLOSE', 'pair');
    wait(100);
    expect(holder.seen).toEqual({ pings: 1, closed: undefined });
    connect().publish(eventFor(ALICE));
    expect(holder.delivered()).toHaveLength(1);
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

  it('lets a source that still waits for its offer replace a dead socket', () => {
    const { connect, listener, eventFor, wait } = testRelay({ maxRememberedEvents: 1 });
    listener(ALICE);
    listener(BOB).publish(eventFor(BOB));
    wait(5);
    expect(connect().subscribe(ALICE)?.[0]).toBe('EOSE');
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
    const answer = vi.fn();
    const subscriber = { answer, deliver() {}, challenge() {}, isSilent: () => false };
    for (let count = 0; count <= 50_000; count++) {
      router.subscribe(`${count}`, subscriber);
      router.forward({ id: `${count}`, tags: [['p', `${count}`]] } as RoutableEvent, 0);
      router.unsubscribe(`${count}`, subscriber);
    }
    expect(answer.mock.calls.findIndex(([refusal]) => refusal)).toBe(50_000);
  });

  it('forgets each id after 300 s, and a key with its last event', () => {
    const ledger = new Ledger(300);
    ledger.remember('first', { recipient: ALICE, author: BOB }, 0);
    ledger.remember('second', { recipient: ALICE }, 2000);
    expect([ledger.isUnderWay(BOB), ledger.deliveredTo(BOB)]).toEqual([true, 0]);
    ledger.expire(300_000);
    expect([ledger.has('first'), ledger.has('second')]).toEqual([false, true]);
    expect([ledger.isUnderWay(BOB), ledger.deliveredTo(ALICE)]).toEqual([false, 1]);
    ledger.expire(302_000);
    expect([ledger.isUnderWay(ALICE), ledger.eventCount]).toEqual([false, 0]);
  });
});
