import { KEYS } from '@buzz/bucket-index';
import { randomBytes } from 'node:crypto';
import { getJson, hasKey, newId, putJson } from '../objects.ts';
import { StoreError, type Store } from '../store.ts';

/** One thing that `probeStore` tried, with its error if it failed. */
export interface ProbeStep {
  action: 'list' | 'write' | 'read' | 'delete';
  error?: StoreError;
}

function demand(isMet: boolean, problem: string): void {
  if (!isMet) throw new StoreError(new Error(problem));
}

/** The least that shows a store to be answering. */
export async function pingStore(store: Store): Promise<void> {
  await store.list(KEYS.mark.prefix(), 1)();
}

/** Removes a key that is not there, which a store that forbids deleting refuses all the same. */
export function tryDeleting(store: Store): Promise<void> {
  return store.delete(KEYS.mark.key({ sha256: '0'.repeat(64), id: newId() }));
}

/**
 * Tries all that a server asks of a store, up to the first failure. The object is a mark on a hash
 * that no file has, so one that cannot be deleted expires.
 */
export async function probeStore(store: Store): Promise<ProbeStep[]> {
  const sha256 = randomBytes(32).toString('hex');
  const key = KEYS.mark.key({ sha256, id: newId() });
  const isListed = (): Promise<boolean> => hasKey(store, KEYS.mark, { sha256 });
  const actions: Record<ProbeStep['action'], () => Promise<void>> = {
    list: () => pingStore(store),
    write: () => putJson(store, key, [sha256]),
    async read() {
      demand(String(await getJson(store, key)) === sha256, 'An object did not read back.');
      demand(await isListed(), 'A listing lacks an object that was just written.');
    },
    async delete() {
      await store.delete(key);
      demand(!(await isListed()), 'A listing shows an object that was just deleted.');
    },
  };

  const steps: ProbeStep[] = [];
  for (const action of ['list', 'write', 'read', 'delete'] as const) {
    try {
      await actions[action]();
      steps.push({ action });
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      return [...steps, { action, error }];
    }
  }
  return steps;
}
