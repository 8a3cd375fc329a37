import type { MediaLibrary, Role } from '@buzz/media-library';
import { Directory, isLoopback, type ConfiguredCommunity } from '../communities.ts';
import { andThen, type Eventually, type Exchange } from '../http/context.ts';
import { RequestError } from '../http/errors.ts';
import type { Membership } from './access.ts';

const FORWARDING_HEADER =
  /^(?:forwarded|via|x-forwarded-.*|x-real-ip|.*-(?:client|connecting)-ip)$/;

/** A proxy, a tunnel or a web page can each carry a stranger's request to a loopback address. */
function outsideRoute({ headers }: Exchange): string | undefined {
  if (Object.keys(headers).some((name) => FORWARDING_HEADER.test(name))) return 'through a proxy';
  const { origin } = headers;
  return origin !== undefined && !isLoopback(origin) ? 'from another site' : undefined;
}

/** Nobody should put a server on the network by accident. Rejects with a `SettingError`. */
export async function checkMembers(
  communities: readonly ConfiguredCommunity[],
  library: MediaLibrary,
): Promise<void> {
  for (const { id, unlessListed } of communities) {
    // While the store is down nobody gets in, so it need not stop the start.
    if (unlessListed && !(await library.members.areListed(id).catch(() => true)))
      throw unlessListed;
  }
}

/** The command's members: those in its settings, and those that are kept in the store. */
export class Roster implements Membership<ConfiguredCommunity> {
  /** It is replaced when the communities are read again. */
  directory: Directory = new Directory([]);
  readonly #stored: MediaLibrary['members'];

  constructor(library: MediaLibrary) {
    this.#stored = library.members;
  }

  communityAt(host: string): ConfiguredCommunity | undefined {
    return this.directory.find(host);
  }

  roleOf({ id, members }: ConfiguredCommunity, pubkey: string): Eventually<Role | null> {
    const recalled = this.#stored.recall(id, pubkey);
    return andThen(recalled === undefined ? this.#stored.find(id, pubkey) : recalled, (stored) => {
      if (stored) return stored.role;
      if (members === 'local')
        return andThen(this.#areListed(id), (are) => (are ? null : 'member'));
      return members === 'anyone' || members.has(pubkey) ? 'member' : null;
    });
  }

  hasPrivateReads({ id, members, reads }: ConfiguredCommunity): Eventually<boolean> {
    if (reads) return reads === 'members';
    return members === 'local' ? this.#areListed(id) : members !== 'anyone';
  }

  async checkWrite(exchange: Exchange): Promise<void> {
    // A proxy's host is unknown until it is configured, and its operator should hear what to set.
    const meant =
      this.communityAt(exchange.headers.host ?? '') ??
      this.directory.communities.find(({ members }) => members === 'local');
    const route = meant?.members === 'local' && outsideRoute(exchange);
    if (!meant || !route || (await this.#areListed(meant.id))) return;
    throw new RequestError(
      'members_not_set',
      `This server takes no upload, delete or report ${route} until ${meant.membersSetting} is set to the keys that may upload, or to "anyone".`,
    );
  }

  async nameOf({ id }: ConfiguredCommunity, pubkey: string): Promise<string | undefined> {
    return (await this.#stored.find(id, pubkey))?.name || undefined;
  }

  #areListed(id: string): Eventually<boolean> {
    return this.#stored.recallAreListed(id) ?? this.#stored.areListed(id);
  }
}
