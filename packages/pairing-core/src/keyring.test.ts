import { inspect } from 'node:util';
import { equalBytes } from '@noble/ciphers/utils.js';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { deriveConversationKey } from './cipher.ts';
import * as derive from './derive.ts';
import { SourceSession, type TargetSession } from './index.ts';
import { PAYLOAD, PAYLOAD_MESSAGE, sourceIn, targetIn } from '../test/peers.ts';

// The real functions run. The spies only let the tests see the arrays that pass through them.
vi.mock('./derive.ts', { spy: true });
vi.mock('./cipher.ts', { spy: true });
vi.mock('@noble/ciphers/utils.js', { spy: true });

beforeEach(() => {
  vi.clearAllMocks();
});

type Pair = ReturnType<typeof sourceIn | typeof targetIn>;

function secretArrays(): Buffer[] {
  const { derivePubkey, deriveSessionId, deriveSharedSecret, deriveSasInput } = derive;
  const inputs = [derivePubkey, deriveSessionId].flatMap((spy) => vi.mocked(spy).mock.calls.flat());
  const outputs = [
    deriveSessionId,
    deriveSharedSecret,
    deriveSasInput,
    derive.deriveTranscriptHash,
    deriveConversationKey,
  ].flatMap((spy) => vi.mocked(spy).mock.results.map(({ value }) => value));
  return [...inputs, ...outputs].map((bytes) => Buffer.from(bytes));
}

const unwiped = () => secretArrays().filter((bytes) => bytes.some(Boolean));

describe('every ending wipes every key', () => {
  const runOut = (pair: Pair) => {
    pair.clock.time += 120_000;
    pair.session.tick();
  };

  it.each<[string, typeof sourceIn | typeof targetIn, string, (pair: Pair) => unknown]>([
    ['an unscanned code', sourceIn, 'Waiting', runOut],
    ['an unknown version', sourceIn, 'Waiting', (p) => p.tell({ ...p.offer, version: 2 })],
    ['a denial', sourceIn, 'Confirming', (p) => p.session.deny()],
    ['a local failure', sourceIn, 'Confirming', (p) => p.session.abort()],
    ['no complete', sourceIn, 'PayloadExchanged', runOut],
    ['complete', sourceIn, 'PayloadExchanged', (p) => p.tell({ type: 'complete', success: true })],
    [
      'a failure',
      sourceIn,
      'PayloadExchanged',
      (p) => p.tell({ type: 'complete', success: false }),
    ],
    ['a mismatch', targetIn, 'Confirming', (p) => p.tell({ ...p.sasConfirm, transcript_hash: '' })],
    ["the peer's abort", targetIn, 'Transferring', (p) => p.tell({ type: 'abort' })],
    ['a timeout', targetIn, 'AwaitingConfirmation', runOut],
    [
      'a stored secret',
      targetIn,
      'PayloadExchanged',
      (p) => (p.session as TargetSession).complete(true),
    ],
    [
      'a lost secret',
      targetIn,
      'PayloadExchanged',
      (p) => (p.session as TargetSession).complete(false),
    ],
  ])('%s', (_, start, state, end) => {
    const pair = start(state);
    expect(unwiped().length).toBeGreaterThanOrEqual(3);
    end(pair);
    expect(unwiped()).toEqual([]);
  });

  it('a refused start', () => {
    expect(() => new SourceSession({ relays: [], payload: PAYLOAD })).toThrow('no relay');
    expect(secretArrays()).toHaveLength(3);
    expect(unwiped()).toEqual([]);
  });
});

it('compares the session id and the transcript hash in constant time', () => {
  const { offer } = sourceIn('Confirming');
  const { sasConfirm } = targetIn('AwaitingConfirmation');
  const compared = vi.mocked(equalBytes).mock.calls.map(([, b]) => Buffer.from(b).toString());
  expect(compared).toEqual(expect.arrayContaining([offer.session_id, sasConfirm.transcript_hash]));
});

it('shows no secret to JSON.stringify or console.log', () => {
  const source = sourceIn('Confirming');
  const target = targetIn('AwaitingConfirmation');
  target.tell(PAYLOAD_MESSAGE);

  const sessions = [source.session, target.session];
  const shown = inspect(sessions, { depth: null, showHidden: true, getters: true });
  expect(shown).not.toMatch(/Uint8Array|Buffer/);
  for (const secret of [PAYLOAD.value, ...unwiped().map((bytes) => bytes.toString('hex'))]) {
    expect(shown).not.toContain(secret);
  }
  expect(JSON.stringify(sessions)).toBe(
    '[{"role":"source","state":"Confirming"},{"role":"target","state":"AwaitingConfirmation"}]',
  );
});
