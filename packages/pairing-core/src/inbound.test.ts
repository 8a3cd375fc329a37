import fc from 'fast-check';
import { getEventHash } from 'nostr-tools/pure';
import { describe, expect, it } from 'vitest';
import type { PairingEvent } from './index.ts';
import { Outsider, PAYLOAD_MESSAGE, reach, SITUATIONS, sourceIn, targetIn } from '../test/peers.ts';

const OTHER_KEY = new Outsider().pubkey;
const rehashed = (event: PairingEvent) => ({ ...event, id: getEventHash(event) });

describe.each([
  ['source', () => sourceIn('Waiting'), 'offer', 'Confirming'],
  ['target', () => targetIn('Confirming'), 'sasConfirm', 'AwaitingConfirmation'],
] as const)('a %s drops a flawed event without a trace', (_role, start, expected, nextState) => {
  type Spoil = (
    good: PairingEvent,
    resign: (overrides: object) => PairingEvent,
    say: (text: string) => PairingEvent,
  ) => unknown;

  it.each<[string, Spoil, string]>([
    ['no signature', (good) => ({ ...good, sig: undefined }), 'malformed_event'],
    ['an uppercase id', (good) => ({ ...good, id: good.id.toUpperCase() }), 'malformed_event'],
    ['another kind', (_, resign) => resign({ kind: 24133 }), 'wrong_kind'],
    ['no p tag', (_, resign) => resign({ tags: [] }), 'wrong_recipient'],
    ['another p tag', (_, resign) => resign({ tags: [['p', OTHER_KEY]] }), 'wrong_recipient'],
    // The spread copies nostr-tools' cached verdict, and the id stays that of the good event.
    ['an id of other content', (good) => ({ ...good, created_at: 1 }), 'bad_signature'],
    ['a forged signature', (good) => ({ ...good, sig: '11'.repeat(64) }), 'bad_signature'],
    ['a signature out of range', (good) => ({ ...good, sig: 'ff'.repeat(64) }), 'bad_signature'],
    ['a signature of another id', (good) => rehashed({ ...good, created_at: 1 }), 'bad_signature'],
    [
      '131 characters',
      (good, resign) => resign({ content: good.content.slice(0, 131) }),
      'undecryptable',
    ],
    [
      '87,476 characters',
      (_, resign) => resign({ content: 'Ag'.padEnd(87_476, 'A') }),
      'undecryptable',
    ],
    [
      'NIP-44 version 1',
      (good, resign) => resign({ content: `AQ${good.content.slice(2)}` }),
      'undecryptable',
    ],
    ['a wrong MAC', (_, resign) => resign({ content: 'Ag'.padEnd(132, 'A') }), 'undecryptable'],
    ['65,536 bytes of plaintext', (_, __, say) => say('{}'.padEnd(65_536)), 'undecryptable'],
    ['text that is not JSON', (_, __, say) => say('hello'), 'malformed_message'],
    ['an unknown type', (_, __, say) => say('{"type":"recover"}'), 'malformed_message'],
    ['a missing field', (_, __, say) => say('{"type":"sas-confirm"}'), 'malformed_message'],
  ])('%s', (_, spoil, reason) => {
    const { session, peer, ...messages } = start();
    const good = peer.write(session.pubkey, messages[expected]);
    const before = session.state;
    const flawed = spoil(
      good,
      (overrides) => peer.write(session.pubkey, messages[expected], overrides),
      (text) => peer.write(session.pubkey, text),
    );

    expect(session.receive(flawed)).toEqual({ send: [], dropped: reason });
    expect(session.state).toBe(before);
    expect(session.receive(good)).toEqual({ send: [] });
    expect(session.state).toBe(nextState);
    expect(session.receive(good)).toEqual({ send: [], dropped: 'duplicate' });
  });

  it('whatever it is', () => {
    const { session, peer, ...messages } = start();
    const good = peer.write(session.pubkey, messages[expected]);
    const damaged = fc
      .tuple(fc.constantFrom(...Object.keys(good)), fc.jsonValue())
      .map(([field, value]) => ({ ...good, [field]: value }));
    fc.assert(
      fc.property(fc.oneof(fc.anything(), damaged), (input) => {
        expect(session.receive(input)).toEqual({ send: [], dropped: expect.any(String) });
      }),
    );
  });
});

it.each(['0', '5', 'f'.repeat(64)])('drops an offer from x = %s, which is off the curve', (x) => {
  const { session, peer, offer } = sourceIn('Waiting');
  const pubkey = x.padStart(64, '0');
  const event = rehashed({ ...peer.write(session.pubkey, offer), pubkey });
  expect(session.receive(event).dropped).toBe('bad_signature');
});

const messagesOf = (pair: ReturnType<typeof reach>) => [
  pair.offer,
  pair.sasConfirm,
  PAYLOAD_MESSAGE,
  { type: 'complete', success: true },
  { type: 'abort', reason: 'user_denied' },
];

describe.each(SITUATIONS)('a $role in $state', (situation) => {
  it(`drops every type but ${situation.expects.join(' and ')}, and does not reply`, () => {
    const pair = reach(situation);
    for (const message of messagesOf(pair)) {
      if (situation.expects.includes(message.type)) continue;
      expect(pair.tell(message)).toEqual({ send: [], dropped: 'out_of_order' });
      expect(pair.session.state).toBe(situation.state);
    }
  });
});

it.each(SITUATIONS.filter(({ expects }) => !expects.includes('offer')))(
  'a $role in $state hears nobody but its peer',
  (situation) => {
    const pair = reach(situation);
    const stranger = new Outsider();
    for (const message of messagesOf(pair)) {
      const event = stranger.write(pair.session.pubkey, message);
      expect(pair.session.receive(event)).toEqual({ send: [], dropped: 'wrong_peer' });
    }
  },
);
