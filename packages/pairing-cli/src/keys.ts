import {
  decodeKey,
  MAX_LOG_N,
  plainKey,
  type EncryptedKey,
  type PlainKey,
} from '@buzz/pairing-core/keys';
import { decrypt } from 'nostr-tools/nip49';
import { InputError } from './errors.ts';

/** `origin` names where the text is from: errors never quote it. */
export function parseKey(text: string, origin: string): PlainKey | EncryptedKey {
  const key = decodeKey(text);
  if (key) return key;
  throw new InputError(`${origin} ${diagnose(text.trim())}.`);
}

export function decryptKey({ ncryptsec, logN }: EncryptedKey, passphrase: string): PlainKey {
  if (logN > MAX_LOG_N) {
    throw new InputError(
      `Decrypting this key would take over 1 GiB of memory (log_n is ${logN}). ` +
        'Leave out --passphrase-file to keep it encrypted.',
    );
  }
  try {
    return plainKey(decrypt(ncryptsec, passphrase));
  } catch {
    throw new InputError('The passphrase does not open this key.');
  }
}

function diagnose(text: string): string {
  if (text === '') return 'is empty';
  if (/\s/.test(text)) return 'holds more than one word, and must hold only the key';
  if (/\bnpub1/i.test(text)) return 'holds a public key (npub). The secret key starts with nsec1';
  if (/\bn(crypt)?sec1/i.test(text)) return 'holds a damaged key: a character is wrong or missing';
  return 'does not hold a secret key: expected nsec1..., ncryptsec1... or 64 hex digits';
}
