import { KEYS } from '@buzz/bucket-index';
import pMap from 'p-map';
import * as z from 'zod';
import { AT_ONCE, getJson, listKeys, putJson } from '../objects.ts';
import { tidyName } from '../owners/names.ts';
import { Recent } from '../recent.ts';
import type { Store } from '../store.ts';
import type { Links } from './links.ts';

/** A reader only reads, a member also uploads, and an admin also manages the community. */
export const ROLES = ['admin', 'member', 'reader'] as const;

/** What a member may do. The library keeps it, and its caller enforces it. */
export type Role = (typeof ROLES)[number];

/** A key that the store lists for one community. */
export interface Member {
  /** In hex. */
  pubkey: string;
  /** Empty if none was given. */
  name: string;
  role: Role;
}

const memberSchema = z.object({ name: z.string().catch(''), role: z.enum(ROLES) });

/** The members that the bucket holds. What `find` and `areListed` give is at most 5 s old. */
export class Members {
  readonly #store: Store;
  readonly #links: Links;
  readonly #members = new Recent<Member | null>();
  readonly #rosters = new Recent<boolean>();

  constructor(store: Store, links: Links) {
    this.#store = store;
    this.#links = links;
  }

  /** Gives null for a key that is no member. */
  find(community: string, pubkey: string): Promise<Member | null> {
    return this.#members.get(community + pubkey, () => this.#read(community, pubkey));
  }

  /** What `find` would give, if that takes no waiting. */
  recall(community: string, pubkey: string): Member | null | undefined {
    return this.#members.recall(community + pubkey, () => this.#read(community, pubkey));
  }

  /** Whether the community has ever had a member here. Removing the last one must not open it to all. */
  areListed(community: string): Promise<boolean> {
    return this.#rosters.get(community, () => this.#hasRoster(community));
  }

  /** What `areListed` would give, if that takes no waiting. */
  recallAreListed(community: string): boolean | undefined {
    return this.#rosters.recall(community, () => this.#hasRoster(community));
  }

  /** Sorted by name. */
  async list(community: string): Promise<Member[]> {
    const keys = await listKeys(this.#store, KEYS.member, { community });
    const members = await pMap(keys, ({ owner }) => this.#read(community, owner), AT_ONCE);
    return members
      .filter((member) => member !== null)
      .sort((a, b) => a.name.localeCompare(b.name) || a.pubkey.localeCompare(b.pubkey));
  }

  /** Adds a member, or changes one. Without `name`, the one that they have stays. */
  async set(
    community: string,
    { pubkey, role, name }: Omit<Member, 'name'> & { name?: string | undefined },
  ): Promise<Member> {
    const key = KEYS.member.key({ community, owner: pubkey });
    const keptName = tidyName(name ?? (await this.#read(community, pubkey))?.name ?? '');
    const content = memberSchema.parse({ name: keptName, role });
    try {
      if (!(await this.#hasRoster(community)))
        await putJson(this.#store, KEYS.roster.key({ community }), {});
      await putJson(this.#store, key, content);
      return { pubkey, ...content };
    } finally {
      this.#members.forget(community + pubkey);
      this.#rosters.forget(community);
    }
  }

  /** Ends their links and those of their agents too. Their files stay. Gives false for no member. */
  async remove(community: string, pubkey: string): Promise<boolean> {
    const key = KEYS.member.key({ community, owner: pubkey });
    if (!(await this.#store.stat(key))) return false;
    // The links go first, so that a removal that fails can be repeated.
    const agents = await listKeys(this.#store, KEYS.agent, { community, owner: pubkey });
    for (const owner of [pubkey, ...agents.map(({ agent }) => agent)])
      await this.#links.removeAll(community, owner);
    await this.#store.delete(key).finally(() => this.#members.forget(community + pubkey));
    return true;
  }

  async #read(community: string, pubkey: string): Promise<Member | null> {
    const json = await getJson(this.#store, KEYS.member.key({ community, owner: pubkey }));
    const { data } = memberSchema.safeParse(json);
    return data ? { pubkey, ...data } : null;
  }

  async #hasRoster(community: string): Promise<boolean> {
    return (await this.#store.stat(KEYS.roster.key({ community }))) !== undefined;
  }
}
