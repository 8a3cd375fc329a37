import type { Payload } from '@buzz/pairing-core';
import { readWorkspace, type EncryptedKey, type PlainKey } from '@buzz/pairing-core/keys';
import { decryptKey, parseKey } from './keys.ts';

export interface Incoming {
  readonly secret: string;
  /** Keys and URIs become a line of text. Other data is kept byte for byte. */
  readonly fileContents: string;
  /** What arrived, in words that give nothing away. */
  readonly description: string;
  readonly workspace?: string;
  readonly wasDecrypted?: boolean;
}

/** Throws for a key that is not one, so that the source hears of a failure. */
export function readIncoming({ type, value }: Payload, passphrase?: string): Incoming {
  if (type === 'nsec') {
    const key = parseKey(value, 'The payload that arrived');
    if (!('ncryptsec' in key && passphrase)) return fromKey(key);
    return { ...fromKey(decryptKey(key, passphrase)), wasDecrypted: true };
  }
  if (type !== 'custom') return asLine(value, `a remote signing session (${type})`);

  const workspace = readWorkspace(value);
  if (workspace) return { ...fromKey(workspace.key), workspace: workspace.url };
  const description = `${Buffer.byteLength(value)} bytes of custom data`;
  return { secret: value, fileContents: value, description };
}

function fromKey(key: PlainKey | EncryptedKey): Incoming {
  return 'ncryptsec' in key
    ? asLine(key.ncryptsec, 'an encrypted key (NIP-49), which needs its passphrase to be used')
    : asLine(key.nsec, `the secret key of ${key.npub}`);
}

function asLine(secret: string, description: string): Incoming {
  return { secret, fileContents: `${secret}\n`, description };
}
