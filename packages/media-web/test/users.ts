import { BlossomClient } from '@buzz/blossom-client';
import { finalizeEvent, generateSecretKey, getPublicKey } from 'nostr-tools/pure';

export function newUser() {
  const key = generateSecretKey();
  return { key, pubkey: getPublicKey(key), sign: (template) => finalizeEvent(template, key) };
}

export const someone = newUser();

/** The same person on another device. */
export const clientOf = ({ pubkey, sign }, { url }, options = {}) =>
  new BlossomClient({
    server: url,
    signer: { getPublicKey: () => pubkey, signEvent: sign },
    ...options,
  });
