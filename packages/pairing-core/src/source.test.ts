import { PairingUriError } from '@buzz/pairing-qr';
import { describe, expect, it } from 'vitest';
import { PairingUsageError, SourceSession, TargetSession, type Payload } from './index.ts';
import { Outsider, PAYLOAD, PAYLOAD_MESSAGE, RELAYS, sourceIn } from '../test/peers.ts';

describe('offers', () => {
  it('takes the first with the right session id, and shows the same code', () => {
    const { session, tell, offer, code } = sourceIn('Waiting');
    expect(tell({ ...offer, session_id: '11'.repeat(32) }).dropped).toBe('wrong_session_id');
    expect(session.code).toBeUndefined();
    expect(tell(offer)).toEqual({ send: [] });
    expect(session.code).toBe(code);

    const second = new Outsider().write(session.pubkey, offer);
    expect(session.receive(second).dropped).toBe('wrong_peer');
    expect(session.code).toBe(code);
  });

  it('does not count a dropped one among the seen ids', () => {
    const { session, peer, offer } = sourceIn('Waiting');
    const wrong = peer.write(session.pubkey, { ...offer, session_id: '11'.repeat(32) });
    session.receive(wrong);
    expect(session.receive(wrong)).toEqual({ send: [], dropped: 'wrong_session_id' });
  });

  it('ignores unknown fields, and still waits for approval when a phone asks for an extension', () => {
    const { session, tell, offer } = sourceIn('Waiting');
    expect(tell({ ...offer, confirmation: 'desktop-code-v1' })).toEqual({ send: [] });
    expect(session.state).toBe('Confirming');
  });

  it.each([2, 0, '1', undefined])(
    'reports version %j to the user and not to the sender',
    (version) => {
      const { session, tell, offer } = sourceIn('Waiting');
      expect(tell({ ...offer, version })).toEqual({ send: [] });
      expect(session.ending).toEqual({
        result: 'aborted',
        reason: 'unsupported_version',
        by: 'self',
      });
    },
  );

  it('cannot be stopped by someone who has not seen the QR code', () => {
    const { session, tell } = sourceIn('Waiting');
    tell({ type: 'offer', version: 2, session_id: '11'.repeat(32) });
    tell({ type: 'abort', reason: 'user_denied' });
    expect(session.state).toBe('Waiting');
  });
});

describe('approval', () => {
  it('sends sas-confirm and then the payload', () => {
    const { session, peer, sasConfirm } = sourceIn('Confirming');
    expect(peer.read(session.approve().send)).toEqual([sasConfirm, PAYLOAD_MESSAGE]);
  });

  it.each(['Waiting', 'PayloadExchanged'])("is the caller's mistake in %s", (state) => {
    const { session } = sourceIn(state);
    expect(() => session.approve()).toThrow(PairingUsageError);
    expect(session.state).toBe(state);
  });

  it('sends no payload if it comes too late, even though nobody called tick', () => {
    const { session, peer, clock } = sourceIn('Confirming');
    clock.time += 120_000;
    expect(peer.read(session.approve().send)).toEqual([{ type: 'abort', reason: 'timeout' }]);
  });
});

describe('after the payload', () => {
  it('completes on the first complete, and ignores a second', () => {
    const { session, tell } = sourceIn('PayloadExchanged');
    expect(tell({ type: 'complete', success: true })).toEqual({ send: [] });
    expect(tell({ type: 'complete', success: false }).dropped).toBe('ended');
    expect([session.state, session.ending]).toEqual(['Completed', { result: 'completed' }]);
    expect(() => session.uri()).toThrow(PairingUsageError);
  });

  it('fails on success:false, and does not try again', () => {
    const { session, tell } = sourceIn('PayloadExchanged');
    expect(tell({ type: 'complete', success: false })).toEqual({ send: [] });
    expect(session.ending).toEqual({ result: 'aborted', reason: 'not_stored', by: 'peer' });
    expect(session.approve().send).toEqual([]);
  });

  it.each([0, 110_000])(
    'approved at %i ms, listens for 120 s more, and then sends nothing',
    (approvedAt) => {
      const { session, clock } = sourceIn('Confirming');
      clock.time += approvedAt;
      session.approve();
      clock.time += 119_999;
      session.tick();
      expect(session.ending).toBeUndefined();
      clock.time += 1;
      expect(session.tick()).toEqual({ send: [] });
      expect(session.ending).toEqual({ result: 'unconfirmed' });
    },
  );
});

describe('what is to be sent', () => {
  it.each([
    ['nsec', 'x'],
    ['bunker', 'bunker://é"\n'],
    ['connect', '\uD800'],
    ['custom', ''],
    ['custom', 'x'.repeat(65_400)],
  ] as const)('arrives as it was, in an event of the predicted size (%s, %#)', (type, value) => {
    const source = new SourceSession({ relays: RELAYS, payload: { type, value } });
    const target = new TargetSession({ uri: source.uri() });
    source.receive(target.offer().send[0]);
    const { send } = source.approve();
    for (const event of send) target.receive(event);
    expect(target.approve().payload).toEqual({ type, value });
    expect(JSON.stringify(send[1])).toHaveLength(source.payloadEventBytes);
  });

  it.each([
    ['65,401 bytes', { type: 'custom', value: 'x'.repeat(65_401) }, /65401 bytes/],
    ['few characters but many bytes', { type: 'custom', value: '€'.repeat(30_000) }, /90000 bytes/],
    ['too much once escaped', { type: 'custom', value: '"'.repeat(40_000) }, /As JSON/],
    ['an unknown type', { type: 'seed', value: 'x' }, /nsec, bunker, connect, custom/],
  ])('is refused at the start for %s', (_, payload, message) => {
    expect(() => new SourceSession({ relays: RELAYS, payload: payload as Payload })).toThrow(
      message,
    );
  });

  it('needs a relay', () => {
    expect(() => new SourceSession({ relays: [], payload: PAYLOAD })).toThrow(PairingUriError);
  });
});
