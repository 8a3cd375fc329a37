import { KEYS } from '@buzz/bucket-index';
import { listInOrder } from '../objects.ts';
import { upgradeHoldings } from '../owners/upgrade.ts';
import type { Store } from '../store.ts';

/** What one key owns. */
export interface KeyUsage {
  pubkey: string;
  files: number;
  bytes: number;
  /** Whose agent it is. */
  sponsor?: string;
}

/** Largest first. It costs one request for each 1,000 files. */
export async function usageOf(store: Store, community: string): Promise<KeyUsage[]> {
  await upgradeHoldings(store, { community });
  const byKey = new Map<string, KeyUsage>();
  const usageFor = (pubkey: string): KeyUsage => {
    const usage = byKey.get(pubkey) ?? { pubkey, files: 0, bytes: 0 };
    byKey.set(pubkey, usage);
    return usage;
  };
  let counted: string | undefined;
  for await (const { key, size } of listInOrder(store, KEYS.entry.prefix({ community }), '')) {
    const [agent, entry] = [KEYS.agent.parse(key), KEYS.entry.parse(key)];
    if (agent) usageFor(agent.agent).sponsor = agent.owner;
    // The entries of a blob that was sent twice stand together.
    if (!entry || size === 0 || counted === entry.owner + entry.sha256) continue;
    counted = entry.owner + entry.sha256;
    const usage = usageFor(entry.owner);
    usage.files += 1;
    usage.bytes += Number(entry.size);
  }
  return [...byKey.values()].filter(({ files }) => files > 0).sort((a, b) => b.bytes - a.bytes);
}
