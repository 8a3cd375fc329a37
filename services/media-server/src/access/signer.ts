import { verifyAuthTag, verifyToken, type Verb, type VerifiedToken } from '@buzz/blossom-auth';
import type { Community } from '@buzz/media-library';
import { parse as parseCookies } from 'hono/utils/cookie';
import { hostOfCommunity, isLoopback } from '../communities.ts';
import { headerOf, type Exchange } from '../http/context.ts';
import { checkSignature } from './signature.ts';

/** `<img>` and `<video>` cannot send a header, so the page puts its read token here. */
const READ_COOKIE = 'nostr_get';

/** Whoever signed a request. Nothing is known yet of what they may do. */
export interface Signer {
  pubkey: string;
  /** For an agent: the key of the person it acts for. */
  sponsor: string | undefined;
}

export type TokenSigner = Signer & { token: VerifiedToken };

/** The key whose role, quota and rate count. */
export const accountOf = ({ pubkey, sponsor }: Signer): string => sponsor ?? pubkey;

/** The owner that a NIP-OA tag proves for a signed event. Where agents are off, the tag means nothing. */
export function sponsorOf(
  exchange: Exchange,
  signed: { pubkey: string; createdAt: number },
): string | undefined {
  const tag = exchange.services.switches.allowsAgents && headerOf(exchange, 'x-auth-tag');
  return tag ? verifyAuthTag(tag, signed, { checkSignature }) : undefined;
}

/** Call it as the request arrives: that is when the token's age and expiry are judged. */
export function signerOf(
  exchange: Exchange,
  community: Community,
  verb: Verb,
  sha256?: string,
  authorization: string | undefined = exchange.headers.authorization,
): TokenSigner {
  const ownHost = hostOfCommunity(community);
  const { host = ownHost } = exchange.headers;
  const token = verifyToken(authorization, {
    verb,
    sha256,
    hosts: isLoopback(ownHost) && isLoopback(host) ? [...new Set([ownHost, host])] : [ownHost],
    clockSkewSecs: exchange.services.switches.clockSkewSecs,
    checkSignature,
  });
  return { token, pubkey: token.pubkey, sponsor: sponsorOf(exchange, token) };
}

function readTokenOf({ headers: { authorization, cookie } }: Exchange): string | undefined {
  if (authorization || !cookie) return authorization;
  const token = parseCookies(cookie, READ_COOKIE)[READ_COOKIE];
  return token && `Nostr ${token}`;
}

interface Verified {
  community: Community;
  sha256: string;
  headers: Exchange['headers'];
  signer: Signer;
}

const DECIDING_HEADERS = ['authorization', 'cookie', 'host', 'x-auth-tag'];
/** So much of a token's end is its signature, or at least differs between tokens. */
const LOOKUP_LENGTH = 48;

let second = 0;
const verifiedThisSecond = new Map<string, Verified>();

/** Tokens are judged by whole seconds, so within one the same request has the same signer. */
export function readerOf(exchange: Exchange, community: Community, sha256: string): Signer {
  const now = Math.floor(Date.now() / 1000);
  if (now !== second) verifiedThisSecond.clear();
  second = now;

  const { headers } = exchange;
  const lookup = (headers.authorization ?? headers.cookie ?? '').slice(-LOOKUP_LENGTH);
  const earlier = verifiedThisSecond.get(lookup);
  if (
    earlier?.community === community &&
    earlier.sha256 === sha256 &&
    DECIDING_HEADERS.every((name) => earlier.headers[name] === headers[name])
  )
    return earlier.signer;

  const signer = signerOf(exchange, community, 'get', sha256, readTokenOf(exchange));
  verifiedThisSecond.set(lookup, { community, sha256, headers, signer });
  return signer;
}
