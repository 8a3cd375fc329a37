import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { PairingUsageError } from '../index.ts';
import { filterFor, testRelay } from '../../test/relay.ts';

const ALICE = 'a1'.repeat(32);
const BOB = 'b0'.repeat(32);
const ACCEPTED = [true, ''];
const refused = (text: string) => [false, expect.stringContaining(text)];

describe('subscriptions', () => {
  it('get EOSE at once, with since and limit ignored', () => {
    const { connect, eventFor } = testRelay();
    const alice = connect();
    const id = 'x'.repeat(64);
    expect(alice.say('REQ', id, { ...filterFor(ALICE), since: 2e9, limit: 0 })).toEqual([
      'EOSE',
      id,
    ]);
    const event = eventFor(ALICE);
    expect(connect().say('EVENT', event)).toEqual(['OK', event.id, true, '']);
    expect(alice.inbox.at(-1)).toEqual(['EVENT', id, JSON.parse(JSON.stringify(event))]);
  });

  it.each([
    ['no filter', 'pair', []],
    ['two filters', 'pair', [filterFor(ALICE), filterFor(BOB)]],
    ['no kinds', 'pair', [{ '#p': [ALICE] }]],
    ['another kind', 'pair', [{ ...filterFor(ALICE), kinds: [1] }]],
    ['a second kind', 'pair', [{ ...filterFor(ALICE), kinds: [24134, 1] }]],
    ['no recipient', 'pair', [{ kinds: [24134] }]],
    ['two recipients', 'pair', [{ kinds: [24134], '#p': [ALICE, BOB] }]],
    ['an uppercase key', 'pair', [filterFor(ALICE.toUpperCase())]],
    ['another condition', 'pair', [{ ...filterFor(ALICE), authors: [BOB] }]],
    ['an empty id', '', [filterFor(ALICE)]],
    ['an id of 65 characters', 'x'.repeat(65), [filterFor(ALICE)]],
  ])('get CLOSED for %s', (_, id, filters) => {
    const answer = testRelay()
      .connect()
      .say('REQ', id, ...filters);
    expect(answer).toEqual(['CLOSED', id, expect.stringMatching(/^invalid: /)]);
  });

  it('are one to a connection, until it is closed or replaced', () => {
    const { connect, listener, eventFor } = testRelay();
    const client = listener(ALICE);
    client.say('CLOSE', 'unknown');
    expect(client.say('REQ', 'second', filterFor(BOB))?.[0]).toBe('CLOSED');
    expect(client.subscribe(BOB)?.[0]).toBe('EOSE');
    expect(connect().publish(eventFor(ALICE))).toEqual(refused('no live subscriber'));
    expect(client.say('CLOSE', 'pair')).toBeUndefined();
    expect(connect().publish(eventFor(BOB))).toEqual(refused('no live subscriber'));
  });
});

describe('events', () => {
  const content = (start: string, length: number) => ({ content: start.padEnd(length, 'x') });

  it.each([
    ['an eighth field', { extra: 1 }, 'seven fields'],
    ['another kind', { kind: 1 }, 'kind'],
    ['no tag', { tags: [] }, 'tags'],
    [
      'a second tag',
      {
        tags: [
          ['p', ALICE],
          ['t', 'x'],
        ],
      },
      'tags',
    ],
    ['a relay hint in the tag', { tags: [['p', ALICE, 'wss://a']] }, 'tags'],
    ['another tag', { tags: [['e', ALICE]] }, 'tags'],
    ['a fractional date', { created_at: 1_800_000_000.5 }, 'created_at'],
    ['short content', content('Ag', 128), 'content'],
    ['long content', content('Ag', 87_476), 'content'],
    ['broken base64', content('Ag', 133), 'content'],
    ['plain text', content('Agreed, at noon', 132), 'content'],
    ['NIP-44 version 1', content('Af', 132), 'content'],
    ['NIP-44 version 3', content('Aw', 132), 'content'],
  ])('are refused for %s, though signed', (_, overrides, rule) => {
    const { connect, listener, eventFor } = testRelay();
    const alice = listener(ALICE);
    expect(connect().publish(eventFor(ALICE, overrides))).toEqual(refused(rule));
    expect(alice.delivered()).toEqual([]);
  });

  it.each([
    [-121, refused('invalid: event creation date')],
    [-120, ACCEPTED],
    [120, ACCEPTED],
    [121, refused('invalid: event creation date')],
  ])('dated %i s from now get %j', (offset, verdict) => {
    const { listener, eventFor, clock } = testRelay();
    const event = eventFor(ALICE, { created_at: clock.time / 1000 + offset });
    expect(listener(ALICE).publish(event)).toEqual(verdict);
  });

  it('are not remembered or counted until the signature is checked', () => {
    const { connect, listener, eventFor } = testRelay({ eventsPerConnection: 1 });
    const [alice, sender, event] = [listener(ALICE), connect(), eventFor(ALICE)];
    expect(sender.publish({ ...event, sig: undefined })).toEqual(refused('sig'));
    expect(sender.publish({ ...event, id: BOB })).toEqual(refused('wrong id'));
    expect(sender.publish({ ...event, sig: '11'.repeat(64) })).toEqual(refused('signature'));
    expect(sender.publish(event)).toEqual(ACCEPTED);
    expect(sender.publish({ ...event, ...content('Ah', 132) })).toEqual(refused('wrong id'));
    expect(alice.delivered()).toEqual([event.id]);
  });
});

describe('limits of a connection', () => {
  it('allows ten distinct events, and repeats of those', () => {
    const { listener, eventFor, wait } = testRelay();
    const client = listener(ALICE);
    const events = Array.from({ length: 10 }, () => eventFor(ALICE));
    for (const event of events) expect(client.publish(event)).toEqual(ACCEPTED);
    wait(10);
    expect(client.publish(eventFor(ALICE))).toEqual(refused('this connection'));
    expect(client.publish(events[0])?.[0]).toBe(true);
  });

  it('allows ten events in any 10 s', () => {
    const { listener, eventFor, wait } = testRelay();
    const [client, event] = [listener(ALICE), eventFor(ALICE)];
    for (let count = 0; count < 10; count++) expect(client.publish(event)?.[0]).toBe(true);
    wait(9);
    expect(client.publish(event)).toEqual(refused('rate-limited'));
    wait(1);
    expect(client.publish(event)?.[0]).toBe(true);
  });

  it.each(['receive', 'receivePing', 'receivePong'] as const)(
    'closes at the 21st call of %s in 10 s, and then hears nothing',
    (method) => {
      const { connect, wait } = testRelay();
      const client = connect();
      for (let count = 0; count < 20; count++) client.connection[method]('junk');
      expect(client.seen.closed).toBeUndefined();
      client.connection[method]('junk');
      expect(client.seen.closed).toBe('too many messages');
      wait(10);
      expect(client.subscribe(ALICE)).toBeUndefined();
    },
  );

  it('closes after 120 s, which frees its recipient', () => {
    const { connect, listener, wait } = testRelay();
    const { seen } = listener(ALICE);
    wait(119);
    expect(seen.closed).toBeUndefined();
    wait(1);
    expect(seen.closed).toBe('lifetime reached');
    expect(connect().subscribe(ALICE)?.[0]).toBe('EOSE');
  });

  it('gives up its place to a full relay if it has not subscribed in 10 s', () => {
    const { relay, connect, listener, wait } = testRelay({ maxConnections: 3 });
    const [silent, subscribed] = [connect(), listener(ALICE)];
    wait(20);
    const newcomer = connect();
    expect(silent.seen.closed).toBeUndefined();
    wait(1);
    expect([silent, subscribed, newcomer].map(({ seen }) => seen.closed)).toEqual([
      'unused while the relay is full',
      undefined,
      undefined,
    ]);
    expect(relay.isFull).toBe(false);
  });

  it('is one of 8,192', () => {
    const { relay, connect } = testRelay();
    const clients = Array.from({ length: 8192 }, connect);
    expect(connect).toThrow(PairingUsageError);
    clients[0].connection.disconnect();
    expect(relay.isFull).toBe(false);
  });
});

it('awaits an asynchronous verifySignature, in order, and takes a rejection as no', async () => {
  const checks: { resolve: (verdict: boolean) => void; reject: (error: Error) => void }[] = [];
  const verify = () => new Promise<boolean>((resolve, reject) => checks.push({ resolve, reject }));
  const { listener, eventFor } = testRelay({}, verify);
  const client = listener(ALICE);
  const events = Array.from({ length: 4 }, () => eventFor(ALICE));
  for (const event of events) expect(client.publish(event)).toBeUndefined();
  checks[3].resolve(true);
  checks[2].reject(new Error('The worker died.'));
  checks[1].resolve(false);
  checks[0].resolve(true);
  const verdicts = () =>
    client.inbox.filter(([verb]) => verb === 'OK').map(([, , isTaken]) => isTaken);
  await expect.poll(verdicts).toEqual([true, false, false, true]);
  expect(client.delivered()).toEqual([events[0].id, events[3].id]);
});

it('answers any other text with one refusal', () => {
  const verb = fc.constantFrom('REQ', 'EVENT', 'AUTH', 'COUNT');
  const argument = fc.oneof(fc.jsonValue(), fc.record({ id: fc.string() }));
  const nearMiss = fc
    .tuple(verb, fc.array(argument))
    .map(([v, rest]) => JSON.stringify([v, ...rest]));
  const { connect } = testRelay();
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json(), nearMiss), (text) => {
      const { connection, inbox } = connect();
      connection.receive(text);
      connection.disconnect();
      expect(inbox.map((answer) => answer.at(-1))).toEqual([expect.stringMatching(/^invalid: /)]);
    }),
    { numRuns: 500 },
  );
});
