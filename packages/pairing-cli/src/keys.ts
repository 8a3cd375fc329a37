import { bech32 } from '@scure/base';
import { npubEncode, nsecEncode } from 'nostr-tools/nip19';
import { decrypt } from 'nostr-tools/nip49';
import { getPublicKey } from 'nostr-tools/pure';
import { InputError } from './errors.ts';

export interface PlainKey {
  readonly bytes: Uint8Array;
  readonly nsec: string;
  readonly pubkey: string;
  readonly npub: string;
}

/** NIP-49. */
export interface EncryptedKey {
  readonly ncryptsec: string;
  /** scrypt's cost, as a power of two. */
  readonly logN: number;
}

const NCRYPTSEC_BYTES = 91;
/** 1 GiB of memory, which is the most that the scrypt library takes. */
const MAX_LOG_N = 20;

export function plainKey(bytes: Uint8Array): PlainKey {
  const pubkey = getPublicKey(bytes);
  return { bytes, nsec: nsecEncode(bytes), pubkey, npub: npubEncode(pubkey) };
}

/** Takes nsec, ncryptsec or hex. `origin` names where the text is from: errors never quote it. */
export function parseKey(text: string, origin: string): PlainKey | EncryptedKey {
  const word = text
    .trim()
    .toLowerCase()
    .replace(/^nostr:/, '');
  const key = decodeKey(word);
  if (key) return key;
  throw new InputError(`${origin} ${diagnose(word)}.`);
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

function decodeKey(word: string): PlainKey | EncryptedKey | undefined {
  try {
    if (/^[0-9a-f]{64}$/.test(word)) return plainKey(Buffer.from(word, 'hex'));
    const { prefix, words } = bech32.decode(word as `${string}1${string}`, false);
    const bytes = bech32.fromWords(words);
    if (prefix === 'nsec') return plainKey(bytes);
    return prefix === 'ncryptsec' && bytes.length === NCRYPTSEC_BYTES
      ? { ncryptsec: word, logN: bytes[1] ?? 0 }
      : undefined;
  } catch {
    // The decoder's own message would quote the key.
    return undefined;
  }
}

function diagnose(word: string): string {
  if (word === '') return 'is empty';
  if (/\s/.test(word)) return 'holds more than one word, and must hold only the key';
  if (word.startsWith('npub1'))
    return 'holds a public key (npub). The secret key starts with nsec1';
  if (/^n(crypt)?sec1/.test(word)) return 'holds a damaged key: a character is wrong or missing';
  return 'does not hold a secret key: expected nsec1..., ncryptsec1... or 64 hex digits';
}
