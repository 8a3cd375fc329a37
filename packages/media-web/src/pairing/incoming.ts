import type { Payload } from '@buzz/pairing-core';
import { decodeKey, MAX_LOG_N, readWorkspace } from '@buzz/pairing-core/keys';

export type Incoming = { secret: Uint8Array; workspace?: string } | { ncryptsec: string };

function fromWorkspace(value: string): Incoming {
  const workspace = readWorkspace(value);
  if (workspace) return { secret: workspace.key.bytes, workspace: workspace.url };
  throw new Error('The other device sent data that is not a key, so nothing was kept.');
}

/** Throws for what this page cannot use, so that the other device hears of a failure. */
export function readIncoming({ type, value }: Payload): Incoming {
  if (type === 'custom') return fromWorkspace(value);
  if (type !== 'nsec')
    throw new Error('The other device sent a remote signing session, which this page cannot use.');
  const key = decodeKey(value);
  if (!key) throw new Error('The key that arrived is damaged, so nothing was kept.');
  if ('bytes' in key) return { secret: key.bytes };
  if (key.logN > MAX_LOG_N)
    throw new Error('Opening the key that arrived would take over 1 GiB of memory.');
  return key;
}
