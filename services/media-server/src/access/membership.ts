import type { Community, Role } from '@buzz/media-library';
import type { Eventually, Exchange } from '../http/context.ts';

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
