import type { Community, Role } from '@buzz/media-library';
import { andThen, type Eventually, type Exchange } from '../http/context.ts';
import { notFound, RequestError } from '../http/errors.ts';
import { readerOf, type Signer } from './signer.ts';

/** Says who belongs where. The command asks its settings and the store, and a host app decides for itself. */
export interface Membership<Known extends Community = Community> {
  /** The community that a `Host` header means. */
  communityAt(host: string): Known | undefined;
  /** Null for a key that is not a member. */
  roleOf(community: Known, pubkey: string): Eventually<Role | null>;
  hasPrivateReads(community: Known): Eventually<boolean>;
  /** Rejects a write that no key may make, before its token is looked at. */
  checkWrite?(exchange: Exchange): Eventually<void>;
  /** Present where the members are those that the library keeps, so that admins can change them. */
  nameOf?(community: Known, pubkey: string): Promise<string | undefined>;
}

/** A reader reads and reports. A member also uploads and shares. An admin also moderates. */
const RANKS: Record<Role, number> = { reader: 1, member: 2, admin: 3 };

export function communityOf({ services, headers: { host = '' }, logged }: Exchange): Community {
  const community = services.membership.communityAt(host);
  if (!community) {
    Object.assign(logged, { absence: 'unknown_host', host });
    throw notFound();
  }
  logged['community'] = community.id;
  return community;
}

export async function communityToWrite(exchange: Exchange): Promise<Community> {
  await exchange.services.membership.checkWrite?.(exchange);
  return communityOf(exchange);
}

/** An agent has the role of the person it acts for, but is never an admin. */
export function roleOf(
  { services: { membership } }: Exchange,
  community: Community,
  { pubkey, sponsor }: Signer,
): Eventually<Role | null> {
  if (sponsor === undefined) return membership.roleOf(community, pubkey);
  return andThen(membership.roleOf(community, sponsor), (role) =>
    role === 'admin' ? 'member' : role,
  );
}

export function requireRole(
  exchange: Exchange,
  community: Community,
  signer: Signer,
  needed: Role,
): Eventually<void> {
  return andThen(roleOf(exchange, community, signer), (role) => {
    if (role && RANKS[role] >= RANKS[needed]) return;
    const who = signer.sponsor === undefined ? 'This key' : "This agent's owner";
    if (!role) throw new RequestError('not_a_member', `${who} is not a member here.`);
    throw new RequestError(
      'not_allowed',
      needed === 'admin'
        ? 'Only an admin may do this, and no agent is one.'
        : `${who} may only read here.`,
    );
  });
}

/** The one check of a read by hash, on the fast path and off it. It gives whether reads are private. */
export function checkRead(
  exchange: Exchange,
  community: Community,
  sha256: string,
): Eventually<boolean> {
  return andThen(exchange.services.membership.hasPrivateReads(community), (isPrivate) => {
    if (!isPrivate) return false;
    const reader = readerOf(exchange, community, sha256);
    return andThen(requireRole(exchange, community, reader, 'reader'), () => true);
  });
}
