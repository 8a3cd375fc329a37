import type { Signer } from '@buzz/blossom-auth';
import { computed } from '@preact/signals';
import { finalizeEvent } from 'nostr-tools/pure';
import { connectExtension, hasExtension, signWithExtension } from './extension.ts';
import { currentKey, keysLoaded, makeKey } from './keyring.ts';
import { signRemotely } from './remote-signer.ts';

export interface Identity {
  pubkey: string;
  sign: Signer;
}

/** Undefined while there is no key, or it is locked. */
export const identity = computed((): Identity | undefined => {
  if (!currentKey.value) return undefined;
  const { place, pubkey, secret, session } = currentKey.value;
  if (place === 'extension') return { pubkey, sign: (event) => signWithExtension(pubkey, event) };
  if (session) return { pubkey, sign: (event) => signRemotely(pubkey, session, event) };
  return secret && { pubkey, sign: (event) => finalizeEvent(event, secret) };
});

/** Several uploads may wait for one first key. */
let making: Promise<void> | undefined;

/** Gets a first key if there is none, and waits for a locked one to be opened. */
export async function needIdentity(signal: AbortSignal, onLocked: () => void): Promise<Identity> {
  await keysLoaded;
  if (!currentKey.value) {
    if (hasExtension.value) await connectExtension();
    else await (making ??= makeKey().finally(() => (making = undefined)));
  }
  if (identity.value) return identity.value;
  signal.throwIfAborted();
  onLocked();
  let stopWatching: (() => void) | undefined;
  return new Promise<Identity>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(new Error('Cancelled.')));
    stopWatching = identity.subscribe((opened) => opened && resolve(opened));
  }).finally(() => stopWatching?.());
}
