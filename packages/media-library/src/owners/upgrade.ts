// Earlier releases kept a holding, which sorts by hash, where there is an entry now.
import { KEYS } from '@buzz/bucket-index';
import pMap from 'p-map';
import { isTakenDown } from '../look-up.ts';
import { AT_ONCE, isDurable, keysOf, listKeys, putEmpty } from '../objects.ts';
import { boundedMap } from '../recent.ts';
import { readSidecar } from '../sidecar.ts';
import type { Store } from '../store.ts';
import { countdownOfFirst, type Claim } from './claims.ts';
import { writeEntry } from './entries.ts';

const MAX_REMEMBERED = 100_000;

/** Gives a claim that has no entry its entry. */
export async function enterClaim(store: Store, claim: Claim): Promise<void> {
  const { community, owner, sha256, id } = claim;
  const [claims, sidecar, isDown] = await Promise.all([
    listKeys(store, KEYS.claim, { sha256, community, owner }),
    readSidecar(store, community, sha256),
    isTakenDown(store, claim),
  ]);
  if (!claims.some((one) => one.id === id)) return;
  const entry = { ...claim, countdown: countdownOfFirst(claims) };
  const key = KEYS.entry.key(entry);
  // Another server may have been here, and the owner may have named the file since.
  if (!(await isDurable(store, key))) {
    if (typeof sidecar === 'string') await putEmpty(store, key);
    else await writeEntry(store, entry, isDown ? {} : { sidecar });
  }
  if (!(await store.stat(KEYS.claim.key(claim)))) await store.delete(key);
}

/** A holding goes only once its entry is there, so this may stop at any point, and run twice at once. */
export async function upgradeHoldings(
  store: Store,
  list: Partial<Pick<Claim, 'community' | 'owner'>> = {},
  signal?: AbortSignal,
): Promise<void> {
  const upgrade = async (holding: Claim): Promise<void> => {
    signal?.throwIfAborted();
    await enterClaim(store, holding);
    // It is harmless, and credentials that may not delete must still get their lists.
    await store.delete(KEYS.holding.key(holding)).catch(() => undefined);
  };
  await pMap(keysOf(store, KEYS.holding, list), upgrade, AT_ONCE);
}

/** Upgrades an owner's list when it is first needed, since the store's turn may not have reached it. */
export class ListUpgrades {
  readonly #store: Store;
  readonly #begun = boundedMap<Promise<void>>(MAX_REMEMBERED);

  constructor(store: Store) {
    this.#store = store;
  }

  ensure(community: string, owner: string): Promise<void> {
    const key = community + owner;
    const upgrade =
      this.#begun.get(key) ??
      upgradeHoldings(this.#store, { community, owner }).catch((error: unknown) => {
        this.#begun.delete(key);
        throw error;
      });
    this.#begun.set(key, upgrade);
    return upgrade;
  }
}
