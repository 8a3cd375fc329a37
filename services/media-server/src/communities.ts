import { parseHost } from '@buzz/blossom-auth';
import type { Community } from '@buzz/media-library';
import type { Policy } from '@buzz/media-validation';
import ipaddr from 'ipaddr.js';
import type { SettingError } from './settings/environment.ts';

/** A community as the command's settings describe it. */
export interface ConfiguredCommunity extends Community {
  /** With the operator's limits. */
  policy: Policy;
  /** `local` lets any signer on this machine in, until a first member is added to the store. */
  members: ReadonlySet<string> | 'anyone' | 'local';
  /** Where the operator sets them, for messages. */
  membersSetting: string;
  /** Stops the start of a server that others can reach, unless the store holds members. */
  unlessListed: SettingError | undefined;
  /** Unless it is set, reads are private exactly where members are listed. */
  reads: 'public' | 'members' | undefined;
}

/** The host and port, in one spelling. */
export function authorityOf(hostOrUrl: string): string | undefined {
  const host = parseHost(hostOrUrl);
  return host && (host.port ? `${host.name}:${host.port}` : host.name);
}

export const hostOfCommunity = ({ baseUrl }: Community): string => new URL(baseUrl).host;

/** A URL puts an IPv6 address in brackets, which sockets and ipaddr.js do not take. */
export const withoutBrackets = (hostname: string): string => hostname.replace(/^\[|\]$/g, '');

export function isLoopback(hostOrUrl: string): boolean {
  const name = withoutBrackets(parseHost(hostOrUrl)?.name ?? '');
  if (name === 'localhost' || name.endsWith('.localhost')) return true;
  return ipaddr.isValid(name) && ipaddr.process(name).range() === 'loopback';
}

const MAX_SPELLINGS = 256;

/** Finds the community that a `Host` header means. */
export class Directory {
  readonly communities: readonly ConfiguredCommunity[];
  readonly #byAuthority = new Map<string | undefined, ConfiguredCommunity>();
  /** Proxies and port mappings drop or change the port, so a name that only one community has will do. */
  readonly #byName = new Map<string | undefined, ConfiguredCommunity | undefined>();
  readonly #soleLocal: ConfiguredCommunity | undefined;
  /** Parsing the header costs as much as the rest of a cached read. */
  readonly #byHeader = new Map<string, ConfiguredCommunity>();

  constructor(communities: readonly ConfiguredCommunity[]) {
    this.communities = communities;
    for (const community of communities) {
      const name = parseHost(community.baseUrl)?.name;
      this.#byAuthority.set(authorityOf(community.baseUrl), community);
      this.#byName.set(name, this.#byName.has(name) ? undefined : community);
    }
    this.#soleLocal =
      communities.length === 1 ? communities.find(({ baseUrl }) => isLoopback(baseUrl)) : undefined;
  }

  find(host: string): ConfiguredCommunity | undefined {
    const known = this.#byHeader.get(host);
    if (known) return known;
    const found =
      this.#byAuthority.get(authorityOf(host)) ??
      this.#byName.get(parseHost(host)?.name) ??
      (isLoopback(host) ? this.#soleLocal : undefined);
    if (this.#byHeader.size >= MAX_SPELLINGS) this.#byHeader.clear();
    if (found) this.#byHeader.set(host, found);
    return found;
  }
}
