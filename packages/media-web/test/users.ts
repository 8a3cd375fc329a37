import { createToken } from '@buzz/blossom-auth';
import { createHash } from 'node:crypto';
import { finalizeEvent, generateSecretKey, getPublicKey } from 'nostr-tools/pure';

export function newUser() {
  const key = generateSecretKey();
  return { key, pubkey: getPublicKey(key), sign: (template) => finalizeEvent(template, key) };
}

export const someone = newUser();

export async function upload(server, body, { user = someone } = {}) {
  const hashes = [createHash('sha256').update(body).digest('hex')];
  const authorization = await createToken(user.sign, { verb: 'upload', hashes });
  return fetch(`${server.url}/upload`, { method: 'PUT', headers: { authorization }, body });
}
