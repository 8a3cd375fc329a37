import { parseHost } from '@buzz/blossom-auth';
import type { Community as LibraryCommunity } from '@buzz/media-library';
import ipaddr from 'ipaddr.js';

export interface Community extends LibraryCommunity {
  /** Until they are set, any signer on this machine may upload, and nobody else. */
  members: ReadonlySet<string> | 'anyone' | undefined;
  /** Where the operator sets them, for messages. */
  membersSetting: string;
  reads: 'public' | 'members';
}

/** The host and port, in one spelling. */
export function authorityOf(hostOrUrl: string): string | undefined {
  const host = parseHost(hostOrUrl);
  return host && (host.port ? `${host.name}:${host.port}` : host.name);
}

export function isLoopback(hostOrUrl: string): boolean {
  const name = parseHost(hostOrUrl)?.name.replace(/^\[|\]$/g, '') ?? '';
  if (name === 'localhost' || name.endsWith('.localhost')) return true;
  return ipaddr.isValid(name) && ipaddr.process(name).range() === 'loopback';
}

/** Finds the community that a `Host` header means. */
export class Directory {
  readonly communities: readonly Community[];
  readonly #byAuthority: Map<string | undefined, Community>;

  constructor(communities: readonly Community[]) {
    this.communities = communities;
    this.#byAuthority = new Map(
      communities.map((community) => [authorityOf(community.baseUrl), community]),
    );
  }

  find(host: string): Community | undefined {
    const exact = this.#byAuthority.get(authorityOf(host));
    if (exact) return exact;

    // Proxies and port mappings drop or change the port, so a name that only one community has will do.
    const name = parseHost(host)?.name;
    const isSoleLocal = this.communities.length === 1 && isLoopback(host);
    const candidates = this.communities.filter(
      ({ baseUrl }) => parseHost(baseUrl)?.name === name || (isSoleLocal && isLoopback(baseUrl)),
    );
    return candidates.length === 1 ? candidates[0] : undefined;
  }
}
