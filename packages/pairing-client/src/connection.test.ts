import type { HandleMessagePlugin } from '@nostr-relay/common';
import { describe, expect, it, vi } from 'vitest';
import { startGeneralRelay, transfer } from '../test/relays.ts';

type Gate = HandleMessagePlugin['handleMessage'];

/** The relay itself checks the sign-in. This is the operator's rule of who may do what. */
function refusing(
  rule: (verb: string, signedInAs: string | undefined, author?: string) => string | false,
): Gate {
  return async (context, message, next) => {
    const [verb, subject] = message as [string, string | { id: string; pubkey: string }];
    const isEvent = typeof subject !== 'string';
    const refusal = rule(verb, context.pubkey, isEvent ? subject.pubkey : undefined);
    if (!refusal) return next();
    const answer = isEvent ? ['OK', subject.id, false, refusal] : ['CLOSED', subject, refusal];
    context.sendMessage(answer as never);
    return undefined;
  };
}

const anyKey = (prefix: string) =>
  refusing((verb, key) => verb !== 'AUTH' && !key && `${prefix}: sign in first`);

const authorOnly = refusing(
  (verb, key, author) => verb === 'EVENT' && key !== author && 'auth-required: who?',
);

describe('NIP-42 on @nostr-relay/core', () => {
  it.each<[string, Gate]>([
    ['for everything', anyKey('auth-required')],
    ['in other words', anyKey('restricted')],
    ["as each event's own author", authorOnly],
  ])('signs in where that is demanded %s, with no fuss', async (_, gate) => {
    const { url } = await startGeneralRelay(gate);
    const onStatus = vi.fn();
    const { sent, store } = transfer([url], 'a secret', { source: { onStatus } });
    expect(await sent).toBe('stored');
    expect(store).toHaveBeenCalledExactlyOnceWith({ type: 'custom', value: 'a secret' });
    expect(onStatus.mock.calls).toEqual([[{ state: 'connecting' }], [{ state: 'connected' }]]);
  });

  it("keeps the session's key for the sign-in if the connection is lost before complete", async () => {
    const { url, clients } = await startGeneralRelay(authorOnly);
    const onStatus = vi.fn();
    const store = () =>
      new Promise((resolve) => {
        onStatus.mockImplementation(resolve);
        [...clients].at(-1)!.terminate();
      });
    expect(await transfer([url], 'a secret', { target: { store, onStatus } }).sent).toBe('stored');
  });

  it('signs in again to deliver complete after the keys are wiped', async () => {
    let hasCutTarget = false;
    const gate: Gate = (context, message, next) => {
      if (!store.mock.calls.length || hasCutTarget || message[0] !== 'EVENT') {
        return anyKey('auth-required')(context, message, next);
      }
      hasCutTarget = true;
      [...clients].at(-1)!.terminate();
      return Promise.resolve(undefined);
    };
    const { url, clients } = await startGeneralRelay(gate);
    const { sent, store } = transfer([url]);
    expect([await sent, hasCutTarget]).toEqual(['stored', true]);
  });

  it.each([
    ['turns the key down', 'AUTH', /refused this session's one-time key \(blocked: members only/],
    ['knows the key, and allows it nothing', 'REQ', /refused the pairing \(blocked: members only/],
  ])('shows no QR code if the relay %s', async (_, refusedVerb, message) => {
    const { url } = await startGeneralRelay(
      refusing((verb, key) => {
        if (verb !== 'AUTH' && !key) return 'auth-required: sign in first';
        return verb === refusedVerb && 'blocked: members only';
      }),
    );
    const { sent, showUri } = transfer([url]);
    await expect(sent).rejects.toThrow(message);
    expect(showUri).not.toHaveBeenCalled();
  });
});
