// The forms in which a Nostr key travels as a payload.
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { bech32 } from '@scure/base';
import * as z from 'zod/mini';
import { derivePubkey } from './derive.ts';
import { parseJson, type Payload } from './messages.ts';

/** A secret key, in each form that people and programs use. */
export interface PlainKey {
  readonly bytes: Uint8Array;
  readonly nsec: string;
  readonly pubkey: string;
  readonly npub: string;
}

/** A secret key under a passphrase, as NIP-49 has it. */
export interface EncryptedKey {
  readonly ncryptsec: string;
  /** scrypt's cost, as a power of two. */
  readonly logN: number;
}

/** The one form that buzz's phone app imports: a key, and the community that it belongs to. */
export interface Workspace {
  readonly url: string;
  readonly key: PlainKey;
}

/** 1 GiB of memory, which is the most that the scrypt library takes. */
export const MAX_LOG_N = 20;

const NCRYPTSEC_BYTES = 91;

const workspaceForm = z.object({ relayUrl: z.string(), pubkey: z.string(), nsec: z.string() });

/** Throws if the 32 bytes are not a secret key. */
export function plainKey(bytes: Uint8Array): PlainKey {
  const pubkey = derivePubkey(bytes);
  return {
    bytes,
    nsec: bech32.encodeFromBytes('nsec', bytes),
    pubkey: bytesToHex(pubkey),
    npub: bech32.encodeFromBytes('npub', pubkey),
  };
}

/** Takes nsec, ncryptsec or hex, as people paste them. Undefined for anything else. */
export function decodeKey(text: string): PlainKey | EncryptedKey | undefined {
  const word = text
    .trim()
    .toLowerCase()
    .replace(/^nostr:/, '');
  try {
    if (/^[0-9a-f]{64}$/.test(word)) return plainKey(hexToBytes(word));
    const { prefix, bytes } = bech32.decodeToBytes(word, false);
    if (prefix === 'nsec') return plainKey(bytes);
    return prefix === 'ncryptsec' && bytes.length === NCRYPTSEC_BYTES
      ? { ncryptsec: word, logN: bytes[1] ?? 0 }
      : undefined;
  } catch {
    // The decoder's own message would quote the key.
    return undefined;
  }
}

/** The `custom` payload that the phone app of Block's buzz imports. */
export function workspacePayload({ url, key: { pubkey, nsec } }: Workspace): Payload {
  return { type: 'custom', value: JSON.stringify({ relayUrl: url, pubkey, nsec }) };
}

/** Undefined for a custom payload of any other form. Throws if its keys do not belong together. */
export function readWorkspace(value: string): Workspace | undefined {
  const { data: form } = workspaceForm.safeParse(parseJson(value));
  if (!form) return undefined;
  const key = decodeKey(form.nsec);
  if (key && 'pubkey' in key && key.pubkey === form.pubkey) return { url: form.relayUrl, key };
  throw new Error(
    'The workspace that arrived has a key that is damaged or does not match its public key.',
  );
}
