// What a person imports, and what a pairing delivers. No error quotes it.
import type { Payload } from '@buzz/pairing-core';
import { decodeKey, MAX_LOG_N, readWorkspace } from '@buzz/pairing-core/keys';

export type Incoming =
  | { secret: Uint8Array; workspace?: string }
  | { ncryptsec: string }
  /** The `bunker://` address of a NIP-46 signer. */
  | { signer: string };

function diagnose(text: string): string {
  if (/\bnpub1/i.test(text)) return 'That is a public key. A secret key starts with nsec1.';
  if (/\s/.test(text.trim())) return 'That is more than one word. Give only the key.';
  if (/\bn(crypt)?sec1|^[0-9a-f]{60,}$/i.test(text))
    return 'That key is damaged: a character is wrong or missing.';
  return 'That is not a key. One starts with nsec1 or ncryptsec1, or has 64 hex digits.';
}

/** Takes an nsec, an ncryptsec, hex or a signer's address. */
export function readKeyText(text: string): Incoming {
  if (/^\s*bunker:/i.test(text)) return { signer: text };
  const key = decodeKey(text);
  if (!key) throw new Error(diagnose(text));
  if ('bytes' in key) return { secret: key.bytes };
  if (key.logN > MAX_LOG_N) throw new Error('Opening that key would take over 1 GiB of memory.');
  return key;
}

/** Throws for what this page cannot use, so that the other device hears of a failure. */
export function readPayload({ type, value }: Payload): Incoming {
  if (type === 'nsec') return readKeyText(value);
  if (type === 'bunker') return { signer: value };
  const workspace = type === 'custom' ? readWorkspace(value) : undefined;
  if (workspace) return { secret: workspace.key.bytes, workspace: workspace.url };
  throw new Error('The other device sent data that is not a key, so nothing was kept.');
}
