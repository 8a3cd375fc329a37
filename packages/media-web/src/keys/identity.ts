import type { Signer } from '@buzz/blossom-auth';
import { computed } from '@preact/signals';
import { finalizeEvent } from 'nostr-tools/pure';
import { connectExtension, hasExtension, signWithExtension } from './extension.ts';
import { currentKey, makeKey } from './keyring.ts';

export interface Identity {
  pubkey: string;
  sign: Signer;
}

/** Undefined while there is no key, or it is locked. */
export const identity = computed((): Identity | undefined => {
  if (!currentKey.value) return undefined;
  const { place, pubkey, secret } = currentKey.value;
  if (place === 'extension') return { pubkey, sign: (event) => signWithExtension(pubkey, event) };
  return secret && { pubkey, sign: (event) => finalizeEvent(event, secret) };
});

/** Gets a first key if there is none, and waits for a locked one to be opened. */
export async function needIdentity(signal: AbortSignal, onLocked: () => void): Promise<Identity> {
  if (!currentKey.value) {
    if (hasExtension.value) await connectExtension();
    else makeKey();
  }
  if (identity.value) return identity.value;
  onLocked();
  let stopWatching: (() => void) | undefined;
  return new Promise<Identity>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(new Error('Cancelled.')));
    stopWatching = identity.subscribe((opened) => opened && resolve(opened));
  }).finally(() => stopWatching?.());
}
