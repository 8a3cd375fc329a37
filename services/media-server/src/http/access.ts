import { verifyToken, type Verb, type VerifiedToken } from '@buzz/blossom-auth';
import { hostOfCommunity, isLoopback, type Community } from '../communities.ts';
import { checkSignature } from '../signature.ts';
import type { BareContext, RequestContext } from './context.ts';
import { notFound, RequestError } from './errors.ts';

const FORWARDING_HEADER =
  /^(?:forwarded|via|x-forwarded-.*|x-real-ip|.*-(?:client|connecting)-ip)$/;

const hostOf = (c: BareContext): string => c.env.incoming.headers.host ?? '';

function known(c: BareContext, community: Community | undefined): Community {
  Object.assign(
    c.env.logged,
    community ? { community: community.id } : { absence: 'unknown_host', host: hostOf(c) },
  );
  if (!community) throw notFound();
  return community;
}

export function communityOf(c: BareContext): Community {
  return known(c, c.env.services.directory().find(hostOf(c)));
}

/** A proxy, a tunnel or a web page can each carry a stranger's request to a loopback address. */
function outsideRoute(c: RequestContext): string | undefined {
  if (Object.keys(c.env.incoming.headers).some((name) => FORWARDING_HEADER.test(name)))
    return 'through a proxy';
  const origin = c.req.header('origin');
  return origin !== undefined && !isLoopback(origin) ? 'from another site' : undefined;
}

export function communityToWrite(c: RequestContext): Community {
  const directory = c.env.services.directory();
  const community = directory.find(hostOf(c));
  // A proxy's host is unknown until it is configured, and its operator should hear what to set.
  const meant = community ?? directory.communities.find(({ members }) => !members);
  const route = meant && !meant.members ? outsideRoute(c) : undefined;
  if (meant && route) {
    throw new RequestError(
      'members_not_set',
      `This server takes no upload, delete or report ${route} until ${meant.membersSetting} is set to the keys that may upload, or to "anyone".`,
    );
  }
  return known(c, community);
}

export function checkMember({ members }: Community, pubkey: string): void {
  if (typeof members === 'object' && !members.has(pubkey)) {
    throw new RequestError(
      'not_a_member',
      'This key is not a member here. Ask the operator to add it.',
    );
  }
}

/** Call it as the request arrives: that is when the token's age and expiry are judged. */
export function authorize(
  c: BareContext,
  community: Community,
  verb: Verb,
  sha256: string | undefined,
): VerifiedToken {
  const ownHost = hostOfCommunity(community);
  const token = verifyToken(c.env.incoming.headers.authorization, {
    verb,
    sha256,
    hosts: isLoopback(ownHost) ? [...new Set([ownHost, hostOf(c)])] : [ownHost],
    clockSkewSecs: c.env.services.settings.clockSkewSecs,
    checkSignature,
  });
  checkMember(community, token.pubkey);
  return token;
}
