import { classifyKey, communityOfSidecars, KEYS } from '@buzz/bucket-index';
import pMap from 'p-map';
import { AT_ONCE, objectsOf } from '../objects.ts';
import type { Store } from '../store.ts';

/** The ids of all communities that have files in the store, whether or not the settings know them. */
export async function communitiesIn(store: Store): Promise<string[]> {
  const communities = new Set<string | undefined>();
  const listPage = store.list(KEYS.sidecar.prefix(), undefined, { isShallow: true });
  for await (const { key } of objectsOf(listPage)) communities.add(communityOfSidecars(key));
  return [...communities].filter((community) => community !== undefined);
}

/** A blob or a thumbnail, or the note that a blob is damaged, which goes with it. */
export function isContent(key: string): boolean {
  return ['blob', 'thumb'].includes(classifyKey(key).class) || KEYS.damage.parse(key) !== undefined;
}

export interface Removal {
  objects: number;
  bytes: number;
}

/** Keys to remove. Each stage is gone before the next begins. */
export type Stages = readonly (readonly string[])[];

/** Leaves out the keys that are absent, and measures the rest. */
export async function measure(store: Store, stages: Stages): Promise<Removal & { stages: Stages }> {
  const keys = [...new Set(stages.flat())];
  const found = await pMap(keys, async (key) => [key, await store.stat(key)] as const, AT_ONCE);
  const sizes = new Map(found.flatMap(([key, info]) => (info ? [[key, info.size]] : [])));
  return {
    stages: stages.map((stage) => stage.filter((key) => sizes.has(key))),
    objects: sizes.size,
    bytes: [...sizes.values()].reduce((sum, size) => sum + size, 0),
  };
}

export async function removeInStages(store: Store, stages: Stages): Promise<void> {
  for (const keys of stages) await pMap(new Set(keys), (key) => store.delete(key), AT_ONCE);
}
