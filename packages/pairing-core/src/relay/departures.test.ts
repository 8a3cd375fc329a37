import { expect, it } from 'vitest';
import { Outsider } from '../../test/peers.ts';
import { testRelay } from '../../test/relay.ts';
import type { RelayLimits } from './index.ts';

const ALICE = 'a1'.repeat(32);
const BOB = 'b0'.repeat(32);
const AWAY = [false, 'mute: no live subscriber for this recipient'];
const GONE = [false, `${AWAY[1]}: the last one closed its subscription`];

function relayThatAliceLeft(limits?: Partial<RelayLimits>) {
  const network = testRelay(limits);
  network.listener(ALICE).say('CLOSE', 'pair');
  const answerFor = (key: string) => network.connect().publish(network.eventFor(key));
  return { ...network, answerFor };
}

it('tells a newcomer for 300 s that its recipient said CLOSE', () => {
  const { answerFor, wait } = relayThatAliceLeft();
  wait(299);
  expect([answerFor(ALICE), answerFor(BOB)]).toEqual([GONE, AWAY]);
  wait(1);
  expect(answerFor(ALICE)).toEqual(AWAY);
});

it('does not say so of one that came back and lost its connection, whatever a claimant says', () => {
  const { answerFor, listener } = relayThatAliceLeft();
  const alice = listener(ALICE);
  listener(ALICE).say('CLOSE', 'pair');
  alice.say('CLOSE', 'another');
  alice.connection.disconnect();
  expect(answerFor(ALICE)).toEqual(AWAY);
});

it('does not say so in mid-session', () => {
  const { listener, eventFor } = relayThatAliceLeft();
  const source = new Outsider();
  const socket = listener(source.pubkey);
  socket.publish(eventFor(source.pubkey));
  expect(socket.publish(eventFor(ALICE, {}, source))).toEqual(AWAY);
});

it('remembers no more keys than events', () => {
  const { answerFor, listener } = relayThatAliceLeft({ maxRememberedEvents: 1 });
  listener(BOB).say('CLOSE', 'pair');
  expect([answerFor(ALICE), answerFor(BOB)]).toEqual([GONE, AWAY]);
});
