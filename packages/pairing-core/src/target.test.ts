import { PairingUriError } from '@buzz/pairing-qr';
import { describe, expect, it, vi } from 'vitest';
import { PairingUsageError, TargetSession } from './index.ts';
import { readPayload } from './messages.ts';
import { PAYLOAD, PAYLOAD_MESSAGE, targetIn } from '../test/peers.ts';

vi.mock('./messages.ts', { spy: true });

it('offers once, and knows the code from the start', () => {
  const { session, peer, offer, code } = targetIn('Waiting');
  expect(session.code).toBe(code);
  expect(peer.read(session.offer().send)).toEqual([offer]);
  expect(() => session.offer()).toThrow(PairingUsageError);
});

it('refuses a URI whose key is not on the curve', () => {
  const uri = `nostrpair://${'5'.padStart(64, '0')}?secret=${'11'.repeat(32)}&relay=wss://a`;
  expect(() => new TargetSession({ uri })).toThrow(PairingUriError);
});

describe('the payload needs both the transcript hash and the approval', () => {
  it.each([
    ['confirm payload approve', 'approve'],
    ['confirm approve payload', 'payload'],
    ['approve confirm payload', 'payload'],
    ['approve payload confirm', undefined],
    ['payload confirm approve', undefined],
    ['payload approve confirm', undefined],
  ])('in the order %s, it is released at: %s', (order, releasedAt) => {
    const { session, tell, sasConfirm } = targetIn('Confirming');
    const inputs: Record<string, () => { payload?: unknown }> = {
      confirm: () => tell(sasConfirm),
      payload: () => tell(PAYLOAD_MESSAGE),
      approve: () => session.approve(),
    };
    for (const input of order.split(' ')) {
      expect(inputs[input]().payload, input).toEqual(input === releasedAt ? PAYLOAD : undefined);
    }
  });

  it('does not read a payload that came before the approval, or release it on denial', () => {
    const { session, peer, tell } = targetIn('AwaitingConfirmation');
    vi.mocked(readPayload).mockClear();
    expect(tell(PAYLOAD_MESSAGE)).toEqual({ send: [] });
    expect(peer.read(session.deny().send)).toEqual([{ type: 'abort', reason: 'user_denied' }]);
    expect(session.approve()).toEqual({ send: [], dropped: 'ended' });
    expect(readPayload).not.toHaveBeenCalled();
  });

  it('does not release a held payload after the source has aborted', () => {
    const { session, tell } = targetIn('AwaitingConfirmation');
    tell(PAYLOAD_MESSAGE);
    tell({ type: 'abort', reason: 'user_denied' });
    expect(session.approve().payload).toBeUndefined();
  });

  it('does not release a held payload after the deadline', () => {
    const { session, tell, clock } = targetIn('AwaitingConfirmation');
    tell(PAYLOAD_MESSAGE);
    clock.time += 120_000;
    expect(session.approve().payload).toBeUndefined();
  });

  it('takes a payload that came too early when it is sent again', () => {
    const { session, peer, tell, sasConfirm } = targetIn('Confirming');
    const event = peer.write(session.pubkey, PAYLOAD_MESSAGE);
    expect(session.receive(event).dropped).toBe('out_of_order');
    tell(sasConfirm);
    session.receive(event);
    expect(session.approve().payload).toEqual(PAYLOAD);
  });

  it.each(['11'.repeat(32), 'short'])('answers the wrong hash %s with sas_mismatch', (hash) => {
    const { session, peer, tell } = targetIn('Confirming');
    session.approve();
    const step = tell({ type: 'sas-confirm', transcript_hash: hash });
    expect(peer.read(step.send)).toEqual([{ type: 'abort', reason: 'sas_mismatch' }]);
    expect(tell(PAYLOAD_MESSAGE)).toEqual({ send: [], dropped: 'ended' });
  });
});

it('releases only the first payload, and only once', () => {
  const { session, peer, tell } = targetIn('AwaitingConfirmation');
  const first = peer.write(session.pubkey, { ...PAYLOAD_MESSAGE, unknown: 1 });
  session.receive(first);
  expect(tell({ ...PAYLOAD_MESSAGE, payload: 'another' }).dropped).toBe('out_of_order');
  expect(session.approve().payload).toEqual(PAYLOAD);
  expect(session.receive(first)).toEqual({ send: [], dropped: 'duplicate' });
  expect(() => session.approve()).toThrow(PairingUsageError);
});

it.each([{ payload_type: 'seed' }, { payload: 1 }])('drops a payload with %j', (flaw) => {
  const { tell } = targetIn('Transferring');
  expect(tell({ ...PAYLOAD_MESSAGE, ...flaw })).toEqual({ send: [], dropped: 'malformed_message' });
  expect(tell(PAYLOAD_MESSAGE).payload).toEqual(PAYLOAD);
});

it.each([
  [true, 'Completed'],
  [false, 'Aborted'],
])('reports success:%s once, and is then %s', (success, state) => {
  const { session, peer } = targetIn('PayloadExchanged');
  expect(peer.read(session.complete(success).send)).toEqual([{ type: 'complete', success }]);
  expect(session.state).toBe(state);
  expect(session.complete(success).send).toEqual([]);
});

it("treats calls out of order as the caller's mistake, and stays as it was", () => {
  const { session } = targetIn('Waiting');
  expect(() => session.approve()).toThrow('A target cannot approve in state Waiting.');
  session.offer();
  expect(() => session.complete(false)).toThrow(PairingUsageError);
  session.approve();
  expect(() => session.approve()).toThrow(PairingUsageError);
  expect(session.state).toBe('Confirming');
});
