import type { NostrEvent } from 'nostr-tools/pure';
import { decodeHeader, TOKEN_KIND, type Verb } from './header.ts';
import { tagNamesHost } from './hosts.ts';
import { falseFieldOf, type SignatureCheck } from './signature.ts';
import { TokenError } from './token-error.ts';

/** Phones and laptops are often minutes fast. */
const DEFAULT_CLOCK_SKEW_SECS = 300;
const MAX_AGE_SECS = 600;
const MAX_AGE_SECS_FOR_VIDEO_AND_READS = 3600;
const LONG_LIVED_VERBS = new Set<Verb>(['upload', 'media', 'get', 'list']);

/** A token for one of these may name a server in place of a blob. */
const SERVER_WIDE_VERBS = new Set<Verb>(['get', 'share', 'admin']);

/** What the request at hand demands of its token. */
export interface Expectations {
  verb: Verb;
  /** The names that this server answers to for this request. */
  hosts: readonly string[];
  /** The blob in the path or in `X-SHA-256`. Without it, call `confirmBody` once it is known. */
  sha256?: string | undefined;
  /** When the request arrived, in Unix seconds. */
  now?: number;
  /** How far ahead `created_at` may be. Default: 300. */
  clockSkewSecs?: number;
  checkSignature?: SignatureCheck;
}

/** A token that has passed every check that needs no body. */
export interface VerifiedToken {
  pubkey: string;
  /** In Unix seconds, as `expiresAt` and `until` are. */
  createdAt: number;
  expiresAt: number;
  /** The values of its `x` tags. */
  hashes: string[];
  /** The signer's name for the file, exactly as it was sent. */
  name: string | undefined;
  /** When a link should end, if it has an `until` tag in whole seconds. */
  until: number | undefined;
  /** Whether it has the tag `["metadata","keep"]`. */
  keepMetadata: boolean;
  /** The checks that need an upload's body. They are judged at the time that it arrived. */
  confirmBody: (body: { sha256: string; isVideo: boolean }) => void;
}

function tagValues(event: NostrEvent, name: string): string[] {
  return event.tags.filter((tag) => tag[0] === name).map((tag) => tag[1] ?? '');
}

function checkEvent(event: NostrEvent, checkSignature?: SignatureCheck): void {
  const falseField = falseFieldOf(event, checkSignature);
  if (falseField === 'id') {
    throw new TokenError('token_bad_id', "The token's id is not the hash of its fields.");
  }
  if (falseField === 'sig') {
    throw new TokenError('token_bad_signature', "The token's signature is not by its pubkey.");
  }
  if (event.kind !== TOKEN_KIND) {
    throw new TokenError(
      'token_wrong_kind',
      `The token has kind ${event.kind}, not ${TOKEN_KIND}.`,
    );
  }
  if (event.content.trim() === '') {
    throw new TokenError('token_blank_content', "The token's content must say what it is for.");
  }
}

function checkVerb(event: NostrEvent, verb: Verb): void {
  const verbs = tagValues(event, 't');
  if (verbs.length === 0) {
    throw new TokenError('token_missing_verb', `The token needs a t tag of "${verb}".`);
  }
  if (verbs.some((named) => named !== verb)) {
    throw new TokenError('token_wrong_verb', `Every t tag of the token must be "${verb}" here.`);
  }
}

function expiryOf(event: NostrEvent): number {
  const expirations = tagValues(event, 'expiration');
  if (expirations.length === 0 || !expirations.every((text) => /^\d+$/.test(text))) {
    throw new TokenError(
      'token_missing_expiration',
      'The token needs an expiration tag in whole Unix seconds.',
    );
  }
  return Math.min(...expirations.map(Number));
}

function checkDates(event: NostrEvent, now: number, clockSkewSecs: number): void {
  const overdue = now - expiryOf(event);
  if (overdue >= 0) {
    throw new TokenError(
      'token_expired',
      `The token expired ${overdue} s ago. Sign a new one, and check this device's clock.`,
    );
  }
  const ahead = event.created_at - now;
  if (ahead > clockSkewSecs) {
    throw new TokenError(
      'token_from_future',
      `The token is dated ${ahead} s ahead of the server's clock, and ${clockSkewSecs} s are allowed. Correct this device's clock.`,
    );
  }
}

function checkAge(ageSecs: number, maxAgeSecs: number): void {
  if (ageSecs > maxAgeSecs) {
    throw new TokenError(
      'token_too_old',
      `The token is ${ageSecs} s old, and ${maxAgeSecs} s are allowed. Sign a new one, and check this device's clock.`,
    );
  }
}

function checkServer(event: NostrEvent, hosts: readonly string[]): void {
  const servers = tagValues(event, 'server');
  if (servers.length > 0 && !servers.some((tag) => hosts.some((host) => tagNamesHost(tag, host)))) {
    throw new TokenError(
      'token_wrong_server',
      `No server tag of the token names ${hosts.join(' or ')}.`,
    );
  }
}

function checkBlob(event: NostrEvent, verb: Verb, sha256: string | undefined): void {
  if (verb === 'list') return;
  const hashes = tagValues(event, 'x');
  if (hashes.length > 0 && verb !== 'admin') {
    if (sha256 === undefined || hashes.includes(sha256)) return;
    throw new TokenError('token_wrong_hash', `No x tag of the token is ${sha256}.`);
  }
  if (!SERVER_WIDE_VERBS.has(verb)) {
    throw new TokenError('token_missing_hash', "The token needs an x tag with the blob's SHA-256.");
  }
  if (tagValues(event, 'server').length === 0) {
    const needed = verb === 'admin' ? 'a server tag' : 'an x tag or a server tag';
    throw new TokenError('token_unscoped', `The token needs ${needed}.`);
  }
}

function untilOf(event: NostrEvent): number | undefined {
  const [until = ''] = tagValues(event, 'until');
  return /^\d{1,15}$/.test(until) ? Number(until) : undefined;
}

/** Makes every check that needs no body, and throws a `TokenError` for the first that fails. */
export function verifyToken(
  header: string | null | undefined,
  expected: Expectations,
): VerifiedToken {
  const { verb, hosts, sha256, clockSkewSecs = DEFAULT_CLOCK_SKEW_SECS, checkSignature } = expected;
  if (sha256 === undefined && (verb === 'get' || verb === 'delete')) {
    throw new TypeError(`A ${verb} token cannot be verified without the sha256 of the path.`);
  }
  const now = Math.floor(expected.now ?? Date.now() / 1000);
  const event = decodeHeader(header);
  const ageSecs = now - event.created_at;
  const mayBeVideoOrRead = LONG_LIVED_VERBS.has(verb);

  checkEvent(event, checkSignature);
  checkVerb(event, verb);
  checkDates(event, now, clockSkewSecs);
  checkAge(ageSecs, mayBeVideoOrRead ? MAX_AGE_SECS_FOR_VIDEO_AND_READS : MAX_AGE_SECS);
  checkServer(event, hosts);
  checkBlob(event, verb, sha256);

  return {
    pubkey: event.pubkey,
    createdAt: event.created_at,
    expiresAt: expiryOf(event),
    hashes: tagValues(event, 'x'),
    name: tagValues(event, 'name')[0],
    until: untilOf(event),
    keepMetadata: tagValues(event, 'metadata').includes('keep'),
    confirmBody(body) {
      if (!body.isVideo) checkAge(ageSecs, MAX_AGE_SECS);
      checkBlob(event, verb, body.sha256);
    },
  };
}
