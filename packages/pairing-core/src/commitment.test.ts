import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '@buzz/test-support';
import { getPublicKey } from 'nostr-tools/pure';
import { describe, expect, it } from 'vitest';
import { PairingUsageError, SourceSession, TargetSession } from './index.ts';
import {
  commitmentOf,
  Outsider,
  PAYLOAD,
  PAYLOAD_MESSAGE,
  RELAYS,
  sourceIn,
  targetIn,
} from '../test/peers.ts';

const NONCE = 'ab'.repeat(32);

describe('a source that asks for a commitment', () => {
  function committedTo(nonce: string, options = {}) {
    const pair = sourceIn('Waiting', { commit: true, ...options });
    const step = pair.tell({ ...pair.offer, commit: commitmentOf(pair.peer.pubkey, nonce) });
    return { ...pair, answers: pair.peer.read(step.send) };
  }

  it('answers with a nonce, and shows digits only after the reveal', () => {
    const { session, peer, secret, tell, answers } = committedTo(NONCE);
    expect(session.uri()).toMatch(/&v=1&commit=1$/);
    expect(answers).toEqual([{ type: 'nonce', nonce: expect.stringMatching(/^[0-9a-f]{64}$/) }]);
    expect(session.code).toBeUndefined();
    expect(() => session.approve()).toThrow(PairingUsageError);

    tell({ type: 'reveal', nonce: NONCE });
    const due = peer.derive(secret, session.pubkey, peer.pubkey, answers[0].nonce + NONCE);
    expect([session.code, session.isCommitted]).toEqual([due.code, true]);
    expect(peer.read(session.approve().send)).toEqual([due.sasConfirm, PAYLOAD_MESSAGE]);
  });

  it('aborts on another nonce, and takes no second offer', () => {
    const { session, peer, tell, offer } = committedTo(NONCE);
    expect(tell({ ...offer, commit: '11'.repeat(32) }).dropped).toBe('out_of_order');
    const step = tell({ type: 'reveal', nonce: 'cd'.repeat(32) });
    expect(peer.read(step.send)).toEqual([{ type: 'abort', reason: 'sas_mismatch' }]);
    expect(tell(offer).dropped).toBe('ended');
    expect(session.code).toBeUndefined();
  });

  it("does not take another target's commitment, copied", () => {
    const { session, tell, offer } = sourceIn('Waiting', { commit: true });
    tell({ ...offer, commit: commitmentOf(new Outsider().pubkey, NONCE) });
    tell({ type: 'reveal', nonce: NONCE });
    expect(session.ending).toMatchObject({ reason: 'sas_mismatch' });
  });

  it('pairs with a target of version 1 as version 1 does', () => {
    const { session, peer, code, sasConfirm } = sourceIn('Confirming', { commit: true });
    expect([session.code, session.isCommitted]).toEqual([code, false]);
    expect(peer.read(session.approve().send)).toEqual([sasConfirm, PAYLOAD_MESSAGE]);
  });

  it('refuses that target if it requires the commitment, and tells it', () => {
    const { session, peer, tell, offer } = sourceIn('Waiting', { requireCommit: true });
    expect(session.uri()).toContain('&commit=1');
    expect(peer.read(tell(offer).send)).toEqual([{ type: 'abort', reason: 'protocol_error' }]);
    expect(session.ending).toEqual({ result: 'aborted', reason: 'commit_required', by: 'self' });
  });
});

describe('a target', () => {
  it("that saw commit=1 never has version 1's digits, nor takes its sas-confirm", () => {
    const { session, peer, secret, tell, offer, sasConfirm } = targetIn('Waiting', {
      suffix: '&commit=1',
    });
    const [sent] = peer.read(session.offer().send);
    expect(tell(sasConfirm).dropped).toBe('out_of_order');
    expect(session.code).toBeUndefined();

    const [reveal] = peer.read(tell({ type: 'nonce', nonce: NONCE }).send);
    expect(sent).toEqual({ ...offer, commit: commitmentOf(session.pubkey, reveal.nonce) });
    expect(tell({ type: 'nonce', nonce: 'cd'.repeat(32) }).dropped).toBe('out_of_order');
    const due = peer.derive(secret, peer.pubkey, session.pubkey, NONCE + reveal.nonce);
    expect(session.code).toBe(due.code);
  });

  it('that is given only the URI has its digits at the offer, and pairs as version 1', () => {
    const source = new SourceSession({ relays: RELAYS, payload: PAYLOAD, commit: true });
    const target = new TargetSession({ uri: source.uri() });
    expect(source.receive(target.offer().send[0]).send).toEqual([]);
    expect(target.code).toMatch(/^\d{6}$/);
    expect([source.code, source.isCommitted]).toEqual([target.code, false]);
    for (const event of source.approve().send) target.receive(event);
    expect(target.approve().payload).toEqual(PAYLOAD);
  });

  it('that requires the commitment makes one', () => {
    const options = { suffix: '&commit=1', commit: undefined, requireCommit: true };
    const { session, peer } = targetIn('Waiting', options);
    expect(peer.read(session.offer().send)[0]).toHaveProperty('commit');
  });

  it.each([
    [{ requireCommit: true }, 'commit_required'],
    [{ suffix: '&mode=recover' }, 'wrong_direction'],
    [{ payload: PAYLOAD }, 'wrong_direction'],
  ])('with %j refuses the URI as %s', (options, code) => {
    expect(() => targetIn('Waiting', options)).toThrow(expect.objectContaining({ code }));
  });
});

describe('mode=recover', () => {
  it('sends sas-confirm alone, takes the payload only then, and completes', () => {
    const options = { mode: 'recover', payload: undefined };
    const { session, peer, tell, sasConfirm } = sourceIn('Confirming', options);
    expect(session.uri()).toMatch(/&mode=recover$/);
    expect(tell(PAYLOAD_MESSAGE).dropped).toBe('out_of_order');
    expect(peer.read(session.approve().send)).toEqual([sasConfirm]);
    expect(tell(PAYLOAD_MESSAGE).payload).toEqual(PAYLOAD);
    expect(peer.read(session.complete(true).send)).toEqual([{ type: 'complete', success: true }]);
  });

  it.each([true, false])(
    'gives the payload after both approvals (its own first: %s)',
    (isFirst) => {
      const options = { suffix: '&mode=recover', payload: PAYLOAD };
      const { session, peer, tell, sasConfirm } = targetIn('Confirming', options);
      const inputs = [() => session.approve(), () => tell(sasConfirm)];
      const steps = (isFirst ? inputs : inputs.toReversed()).map((input) =>
        peer.read(input().send),
      );
      expect(steps).toEqual([[], [PAYLOAD_MESSAGE]]);
      tell({ type: 'complete', success: true });
      expect(session.ending).toEqual({ result: 'completed' });
    },
  );

  it('is never assumed from a missing payload', () => {
    expect(() => new SourceSession({ relays: RELAYS } as never)).toThrow(PairingUsageError);
  });
});

it("gives the specification's vectors, as OpenSSL does", () => {
  const page = readFileSync(join(repositoryRoot, 'docs/pairing-commitment.md'), 'utf8');
  const v = Object.fromEntries(
    [...page.matchAll(/^(\w+) +([0-9a-f]{6,})$/gm)].map(([, ...row]) => row),
  );
  const bytes = (hex: string) => Uint8Array.from(Buffer.from(hex, 'hex'));
  const drawing =
    (...draws: string[]) =>
    (length: number) =>
      bytes(draws.shift() ?? '01'.repeat(length));

  const source = new SourceSession({
    relays: RELAYS,
    payload: PAYLOAD,
    commit: true,
    randomBytes: drawing(v.source_privkey, v.session_secret, v.source_nonce),
  });
  const randomBytes = drawing(v.target_privkey, v.target_nonce);
  const target = new TargetSession({ uri: source.uri(), commit: true, randomBytes });
  const [offer] = target.offer().send;
  source.receive(target.receive(source.receive(offer).send[0]).send[0]);
  expect([source.code, target.code]).toEqual([v.sas_code, v.sas_code]);

  const [asSource, asTarget] = [v.source_privkey, v.target_privkey]
    .map(bytes)
    .map((key) => Object.assign(new Outsider(), { key, pubkey: getPublicKey(key) }));
  const due = asTarget.derive(
    v.session_secret,
    v.source_pubkey,
    v.target_pubkey,
    v.source_nonce + v.target_nonce,
  );
  expect([
    due.code,
    due.sasConfirm.transcript_hash,
    commitmentOf(v.target_pubkey, v.target_nonce),
  ]).toEqual([v.sas_code, v.transcript_hash, v.commit]);
  expect(asSource.read([offer])).toEqual([{ ...due.offer, commit: v.commit }]);
  expect(asTarget.read(source.approve().send)[0]).toEqual(due.sasConfirm);
});
