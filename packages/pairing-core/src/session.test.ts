import { makeAuthEvent } from 'nostr-tools/nip42';
import { verifyEvent } from 'nostr-tools/pure';
import { describe, expect, it } from 'vitest';
import { PairingUsageError } from './index.ts';
import { reach, SITUATIONS, sourceIn, targetIn } from '../test/peers.ts';

describe.each(SITUATIONS)('a $role in $state', (situation) => {
  const farewell = (reason: string) =>
    situation.state === 'Waiting' ? [] : [{ type: 'abort', reason }];

  it.each([
    ['deny', 'user_denied'],
    ['abort', 'protocol_error'],
  ] as const)('ends for good on %s, and tells a peer that knows it', (call, reason) => {
    const { session, peer, tell, offer } = reach(situation);
    expect(peer.read(session[call]().send)).toEqual(farewell(reason));

    const late = [session.approve(), session.deny(), tell(offer), tell({ type: 'abort' })];
    for (const step of late) expect(step).toEqual({ send: [], dropped: 'ended' });
    expect(session.ending).toEqual({ result: 'aborted', reason, by: 'self' });
    expect([session.state, session.code]).toEqual(['Aborted', undefined]);
  });
});

it.each(SITUATIONS.filter(({ expects }) => !expects.includes('complete')))(
  'a $role waits in $state for the whole 120 s, and no longer',
  (situation) => {
    const { session, peer, clock } = reach(situation);
    clock.time += 119_999;
    expect(session.tick()).toEqual({ send: [] });
    expect(session.state).toBe(situation.state);

    clock.time += 1;
    expect(session.deadline).toBe(clock.time);
    expect(peer.read(session.tick().send)).toEqual(
      situation.state === 'Waiting' ? [] : [{ type: 'abort', reason: 'timeout' }],
    );
    expect(session.ending).toEqual({ result: 'aborted', reason: 'timeout', by: 'self' });
  },
);

it.each(SITUATIONS.filter(({ expects }) => expects.includes('abort')))(
  "a $role in $state ends on its peer's abort, without a reply",
  (situation) => {
    const { session, tell } = reach(situation);
    expect(tell({ type: 'abort', reason: 'sas_mismatch' })).toEqual({ send: [] });
    expect(session.ending).toEqual({ result: 'aborted', reason: 'sas_mismatch', by: 'peer' });
  },
);

it('counts an unknown reason as protocol_error', () => {
  const { session, tell } = sourceIn('Confirming');
  tell({ type: 'abort', reason: 'battery_low' });
  expect(session.ending).toMatchObject({ reason: 'protocol_error' });
});

describe('events', () => {
  it('are valid NIP-01, with nothing in the clear but one p tag', () => {
    const { session, peer } = targetIn('Waiting');
    const [event] = session.offer().send;
    expect(Object.keys(event)).toHaveLength(7);
    expect(event).toMatchObject({
      kind: 24134,
      pubkey: session.pubkey,
      tags: [['p', peer.pubkey]],
    });
    expect(verifyEvent({ ...event })).toBe(true);
  });

  it.each([
    [0, 0],
    [29, 29],
    [30, 0],
    [0xffff_ffff, 15],
  ])('are dated less than 30 s back: a draw of %i gives %i s', (draw, age) => {
    const randomBytes = (length: number) => {
      const bytes = Buffer.alloc(length, 1);
      if (length === 4) bytes.writeUInt32BE(draw);
      return bytes;
    };
    const { session, clock } = targetIn('Waiting', { randomBytes });
    expect(session.offer().send[0].created_at).toBe(clock.time / 1000 - age);
  });

  it('lose their jitter after a relay has rejected a date', () => {
    const randomBytes = (length: number) => new Uint8Array(length).fill(1);
    const { session, clock } = targetIn('Waiting', { randomBytes });
    const [offer] = session.offer().send;
    const [again] = session.redate(offer.id).send;
    const created_at = clock.time / 1000;
    expect(offer.created_at).toBeLessThan(created_at);
    expect(again).toMatchObject({ content: offer.content, created_at });
    expect(verifyEvent({ ...again })).toBe(true);
    expect(() => session.redate('11'.repeat(32))).toThrow(PairingUsageError);
    expect(session.deny().send).toMatchObject([{ created_at }]);
  });

  it('have no jitter when they are the last, since no key is left to date them again', () => {
    const randomBytes = (length: number) => new Uint8Array(length).fill(1);
    const denier = sourceIn('Confirming', { randomBytes });
    const storer = targetIn('PayloadExchanged', { randomBytes });
    const last = [...denier.session.deny().send, ...storer.session.complete(true).send];
    const created_at = denier.clock.time / 1000;
    expect(last).toMatchObject([{ created_at }, { created_at }]);
  });

  it("answer NIP-42 with the session's key, and after the end with a key of their own", () => {
    const { session, clock } = sourceIn('Waiting');
    const live = session.authenticate('wss://a.example', 'abc');
    session.deny();
    const late = session.authenticate('wss://a.example', 'abc');
    for (const answer of [live, late]) {
      expect(answer).toMatchObject({
        ...makeAuthEvent('wss://a.example', 'abc'),
        created_at: clock.time / 1000,
      });
      expect(verifyEvent({ ...answer })).toBe(true);
    }
    expect(live.pubkey).toBe(session.pubkey);
    expect(late.pubkey).not.toBe(session.pubkey);
  });

  it("rehearse the payload's size with a blank that changes nothing", () => {
    const { session } = sourceIn('Confirming');
    const [blank] = session.rehearse().send;
    expect(blank).toMatchObject({
      content: expect.stringMatching(/^AgA+$/),
      tags: [['p', session.pubkey]],
    });
    expect(session.redate(blank.id).send).toMatchObject([{ tags: blank.tags }]);
    expect(session.receive(blank).dropped).toBe('wrong_peer');
    expect(JSON.stringify(blank)).toHaveLength(JSON.stringify(session.approve().send[1]).length);
  });
});
