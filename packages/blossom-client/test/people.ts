import { createHash } from 'node:crypto';
import { generateSecretKey, getPublicKey } from 'nostr-tools/pure';
import { PlainKeySigner } from 'nostr-tools/signer';
import { BlossomClient } from '../src/index.ts';

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

export function newPerson() {
  const key = generateSecretKey();
  const signer = new PlainKeySigner(key);
  return {
    key,
    signer,
    pubkey: getPublicKey(key),
    at: (server, options = {}) => new BlossomClient({ server, signer, ...options }),
  };
}

/** Bytes that no other test has uploaded. */
export const newNote = (name = 'note.txt') => new File([`Note ${crypto.randomUUID()}\n`], name);

/** The tags of a recorded request's token. */
export const tagsOf = ({ headers }) =>
  JSON.parse(Buffer.from(headers.authorization.slice('Nostr '.length), 'base64')).tags;
