import { computed, signal } from '@preact/signals';
import { list, remove, type Descriptor } from '../blossom/api.ts';
import { identity, type Identity } from '../keys/identity.ts';
import type { Origin } from './origin.ts';

const PAGE_SIZE = 24;

export type Item = Descriptor & { origin?: Origin };

export interface Listing {
  items: Item[];
  state: 'loading' | 'more' | 'complete' | 'failed';
  error?: unknown;
  /** The last hash that the server listed. */
  cursor?: string | undefined;
}

/** By owner, so that an answer which comes after a change of key lands under the right one. */
const listings = signal<Record<string, Listing>>({});

export const listing = computed(() => identity.value && listings.value[identity.value.pubkey]);

function update(owner: string, change: (before: Listing) => Partial<Listing>): void {
  const before = listings.peek()[owner] ?? { items: [], state: 'loading' };
  listings.value = { ...listings.peek(), [owner]: { ...before, ...change(before) } };
}

const without = (items: Item[], ...others: { sha256: string }[]): Item[] =>
  items.filter((item) => !others.some(({ sha256 }) => sha256 === item.sha256));

export async function loadMore(owner: Identity): Promise<void> {
  update(owner.pubkey, () => ({ state: 'loading' }));
  try {
    // One more than is shown tells whether there are more.
    const found = await list(owner, PAGE_SIZE + 1, listings.peek()[owner.pubkey]?.cursor);
    const page = found.slice(0, PAGE_SIZE);
    update(owner.pubkey, ({ items, cursor }) => ({
      items: [...items, ...without(page, ...items)],
      state: found.length > PAGE_SIZE ? 'more' : 'complete',
      cursor: page.at(-1)?.sha256 ?? cursor,
    }));
  } catch (error) {
    update(owner.pubkey, () => ({ state: 'failed', error }));
  }
}

identity.subscribe((owner) => {
  if (owner && !listings.value[owner.pubkey]) void loadMore(owner);
});

export function addUploaded(owner: string, item: Item): void {
  update(owner, ({ items }) => ({ items: [item, ...without(items, item)] }));
}

export async function deleteItem(owner: Identity, item: Item): Promise<void> {
  await remove(owner, item.sha256);
  update(owner.pubkey, ({ items }) => ({ items: without(items, item) }));
}
