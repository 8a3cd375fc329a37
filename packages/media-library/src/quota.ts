import { KEYS } from '@buzz/bucket-index';
import { listKeys } from './objects.ts';
import { RequestRefused } from './refused.ts';
import type { Store } from './store.ts';

export interface Addition {
  community: string;
  owner: string;
  size: number;
  sha256?: string | undefined;
  /** The upload's own holding, which is already in the store. */
  id?: string;
}

/** Each blob counts once, in full, for everyone who owns it. */
export async function checkQuota(
  store: Store,
  quotaBytes: number,
  { community, owner, size, sha256, id }: Addition,
): Promise<void> {
  const holdings = await listKeys(store, KEYS.holding, { community, owner });
  const others = holdings.filter((holding) => holding.sha256 !== sha256);
  const sizes = new Map(others.map((holding) => [holding.sha256, Number(holding.size)]));
  const used = [...sizes.values()].reduce((sum, bytes) => sum + bytes, 0);
  if (used + size <= quotaBytes) return;

  // A key that is over a lowered quota may still send what it has, which repairs it.
  const earlier = holdings.filter((holding) => holding.sha256 === sha256 && holding.id !== id);
  for (const holding of earlier) if (await store.stat(KEYS.claim.key(holding))) return;
  throw new RequestRefused(
    'quota_exceeded',
    `This key uses ${used} of its ${quotaBytes} bytes, and the file has ${size}. Delete some files first.`,
  );
}
