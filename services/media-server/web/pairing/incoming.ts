import type { ReceiveOptions } from '@buzz/pairing-client';
import { hexToBytes } from '@noble/hashes/utils.js';
import { bech32 } from '@scure/base';
import { getPublicKey } from 'nostr-tools/pure';

type Payload = Parameters<ReceiveOptions['store']>[0];

export type Incoming = { secret: Uint8Array; workspace?: string } | { ncryptsec: string };

const NCRYPTSEC_BYTES = 91;
/** 1 GiB of memory, which is the most that the scrypt library takes. */
const MAX_LOG_N = 20;

/** Undefined for what is no key. The decoders' own errors would quote it. */
function decodeKey(text: string): (Incoming & { pubkey?: string; logN?: number }) | undefined {
  const word = text
    .trim()
    .toLowerCase()
    .replace(/^nostr:/, '');
  try {
    const { prefix, bytes } = /^[0-9a-f]{64}$/.test(word)
      ? { prefix: 'nsec', bytes: hexToBytes(word) }
      : bech32.decodeToBytes(word, false);
    if (prefix === 'nsec') return { secret: bytes, pubkey: getPublicKey(bytes) };
    if (prefix === 'ncryptsec' && bytes.length === NCRYPTSEC_BYTES)
      return { ncryptsec: word, logN: bytes[1] };
  } catch {}
  return undefined;
}

function fieldsOf(json: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(json) as object) };
  } catch {
    return {};
  }
}

/** The form in which buzz's apps send a key, with the community that it belongs to. */
function readWorkspace(json: string): Incoming {
  const { relayUrl, pubkey, nsec } = fieldsOf(json);
  if (typeof relayUrl !== 'string' || typeof pubkey !== 'string' || typeof nsec !== 'string')
    throw new Error('The other device sent data that is not a key, so nothing was kept.');
  const key = decodeKey(nsec);
  if (key && 'secret' in key && key.pubkey === pubkey)
    return { secret: key.secret, workspace: relayUrl };
  throw new Error('The workspace that arrived has a key that does not match its public key.');
}

/** Throws for what this page cannot use, so that the other device hears of a failure. */
export function readIncoming({ type, value }: Payload): Incoming {
  if (type === 'custom') return readWorkspace(value);
  if (type !== 'nsec')
    throw new Error('The other device sent a remote signing session, which this page cannot use.');
  const key = decodeKey(value);
  if (!key) throw new Error('The key that arrived is damaged, so nothing was kept.');
  if ((key.logN ?? 0) > MAX_LOG_N)
    throw new Error('Opening the key that arrived would take over 1 GiB of memory.');
  return key;
}
