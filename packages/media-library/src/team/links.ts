import { KEYS } from '@buzz/bucket-index';
import { createHash, randomBytes } from 'node:crypto';
import pMap from 'p-map';
import * as z from 'zod';
import { isTakenDown } from '../look-up.ts';
import { AT_ONCE, getJson, listKeys, putJson } from '../objects.ts';
import { entriesOf, readEntries } from '../owners/entries.ts';
import { noteAgent, type Account } from '../owners/quota.ts';
import { Recent } from '../recent.ts';
import { RequestRefused } from '../refused.ts';
import type { Store } from '../store.ts';

const SECRET_BYTES = 16;
const MAX_LINKS_PER_FILE = 100;

const HEX_64 = z.hex().length(64).lowercase();
const targetSchema = z.object({
  sha256: HEX_64,
  owner: HEX_64,
  sponsor: HEX_64.optional(),
  until: z.int().positive(),
});
const shareSchema = z.object({ id: z.string() });

/** A link for outsiders. Whoever knows its `id` can read the file, so keep that out of logs. */
export interface Link {
  id: string;
  sha256: string;
  /** Unix seconds. */
  until: number;
}

/** What a link leads to. `name` is the owner's name for the file. */
export type LinkTarget = z.output<typeof targetSchema> & { name?: string | undefined };

type Share = Parameters<typeof KEYS.share.key>[0];

/** Keys hold only this, so that a listing of the bucket opens no link. */
const digestOf = (id: string): string => createHash('sha256').update(id).digest('hex');

const hasEnded = ({ until }: { until: number | string }): boolean =>
  Number(until) * 1000 <= Date.now();

/** The share is written first and removed last, so that no link is hidden from its owner. */
async function removeShares(store: Store, shares: readonly Share[]): Promise<void> {
  const remove = async (share: Share): Promise<void> => {
    await store.delete(KEYS.link.key(share));
    await store.delete(KEYS.share.key(share));
  };
  await pMap(shares, remove, AT_ONCE);
}

/** Ends all links of an owner, or those to one of their files. */
export async function endLinks(
  store: Store,
  start: Pick<Share, 'community' | 'owner'> & { sha256?: string },
): Promise<Share[]> {
  const shares = await listKeys(store, KEYS.share, start);
  await removeShares(store, shares);
  return shares;
}

/** Gives how many links have run out, or have lost their share to a removal that overtook their making. */
export async function collectLinks(store: Store, apply: boolean): Promise<number> {
  const links = await listKeys(store, KEYS.link);
  const shares = await listKeys(store, KEYS.share);
  const shared = new Set(shares.map(KEYS.link.key));
  const strays = links.map(KEYS.link.key).filter((key) => !shared.has(key));
  const ended = shares.filter(hasEnded);
  if (apply) {
    await removeShares(store, ended);
    await pMap(strays, (key) => store.delete(key), AT_ONCE);
  }
  return ended.length + strays.length;
}

/** Links that let outsiders read one file until a date. What `find` gives is at most 5 s old. */
export class Links {
  readonly #store: Store;
  readonly #targets = new Recent<LinkTarget | null>((target) => target !== null);

  constructor(store: Store) {
    this.#store = store;
  }

  /** Gives undefined if the key does not own the file. Rejects with `RequestRefused`. */
  async create(link: Account & Omit<Link, 'id'>): Promise<Link | undefined> {
    const store = this.#store;
    const { community, owner, sponsor, sha256, until } = link;
    if (!Number.isInteger(until) || until >= 1e15 || hasEnded(link))
      throw new RequestRefused(
        'bad_until',
        'A link must end in the future, at a whole Unix second.',
      );
    const [claims, isDown, others] = await Promise.all([
      listKeys(store, KEYS.claim, { sha256, community, owner }, 1),
      isTakenDown(store, link),
      listKeys(store, KEYS.share, { community, owner, sha256 }),
    ]);
    if (claims.length === 0 || isDown) return undefined;
    if (others.filter((other) => !hasEnded(other)).length >= MAX_LINKS_PER_FILE)
      throw new RequestRefused(
        'too_many_links',
        `The file already has ${MAX_LINKS_PER_FILE} links.`,
      );

    // A dash at the start would read as an option on a command line.
    const id = randomBytes(SECRET_BYTES).toString('base64url').replace(/^-/, '_');
    const share = { community, owner, sha256, digest: digestOf(id), until: String(until) };
    await noteAgent(store, link);
    await putJson(store, KEYS.share.key(share), { id });
    await putJson(store, KEYS.link.key(share), { sha256, owner, sponsor, until });
    return { id, sha256, until };
  }

  /** An owner's living links, those that end first at the top. */
  async list(community: string, owner: string): Promise<Link[]> {
    const shares = await listKeys(this.#store, KEYS.share, { community, owner });
    const read = async (share: Share): Promise<Link[]> => {
      const { data } = shareSchema.safeParse(await getJson(this.#store, KEYS.share.key(share)));
      return data ? [{ id: data.id, sha256: share.sha256, until: Number(share.until) }] : [];
    };
    const living = shares.filter((share) => !hasEnded(share));
    return (await pMap(living, read, AT_ONCE)).flat().sort((a, b) => a.until - b.until);
  }

  /** Gives false if this owner has no such link. */
  async remove(community: string, owner: string, id: string): Promise<boolean> {
    const digest = digestOf(id);
    const shares = await listKeys(this.#store, KEYS.share, { community, owner });
    const named = shares.filter((share) => share.digest === digest);
    await removeShares(this.#store, named).finally(() => this.#targets.forget(community + id));
    return named.length > 0;
  }

  /** Ends all links of an owner, or those to one of their files. */
  async removeAll(community: string, owner: string, sha256?: string): Promise<void> {
    const shares = await endLinks(this.#store, { community, owner, ...(sha256 && { sha256 }) });
    if (shares.length > 0) this.#targets.clear();
  }

  /** The caller still has to check that the owner is a member, and to `find` the blob. */
  async find(community: string, id: string): Promise<LinkTarget | undefined> {
    const target = await this.#targets.get(community + id, () => this.#lookUp(community, id));
    return target && !hasEnded(target) ? target : undefined;
  }

  /** What `find` would give, if that takes no waiting. */
  recall(community: string, id: string): LinkTarget | undefined {
    const target = this.#targets.recall(community + id, () => this.#lookUp(community, id));
    return target && !hasEnded(target) ? target : undefined;
  }

  async #lookUp(community: string, id: string): Promise<LinkTarget | null> {
    const store = this.#store;
    const digest = digestOf(id);
    const json = await getJson(store, KEYS.link.key({ community, digest }));
    const { data: target } = targetSchema.safeParse(json);
    if (!target) return null;
    const [claims, share] = await Promise.all([
      listKeys(store, KEYS.claim, { ...target, community }),
      store.stat(KEYS.share.key({ ...target, community, digest, until: String(target.until) })),
    ]);
    if (claims.length === 0 || !share) return null;
    const { name } = await readEntries(store, await entriesOf(store, claims));
    return { ...target, name };
  }
}
