// NIP-OA: an owner's signed statement that another key is their agent.
import { schnorr } from '@noble/curves/secp256k1.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { hex } from './header.ts';
import { isSigned, type SignatureCheck } from './signature.ts';
import { TokenError } from './token-error.ts';

const tagSchema = z.tuple([z.literal('auth'), hex(64), z.string(), hex(128)]);

const CLAUSE = /^(kind=|created_at[<>])(0|[1-9]\d{0,9})$/;
const MAX_KIND = 65_535;
const MAX_TIME = 4_294_967_295;

interface Clause {
  test: string;
  value: number;
}

/** Gives undefined if any clause is malformed or unknown, as those of a Git grant are. */
function clausesOf(conditions: string): Clause[] | undefined {
  const clauses = (conditions === '' ? [] : conditions.split('&')).map((clause) => {
    const [, test = '', digits] = CLAUSE.exec(clause) ?? [];
    return { test, value: Number(digits) };
  });
  const areKnown = clauses.every(
    ({ test, value }) => value <= (test === 'kind=' ? MAX_KIND : MAX_TIME),
  );
  return areKnown ? clauses : undefined;
}

const messageFor = (agent: string, conditions: string): Uint8Array =>
  sha256(utf8ToBytes(`nostr:agent-auth:${agent}:${conditions}`));

const refusal = (problem: string): TokenError =>
  new TokenError('token_bad_auth_tag', `The agent's auth tag ${problem}.`);

function parseTag(json: string): z.infer<typeof tagSchema> {
  try {
    return tagSchema.parse(JSON.parse(json));
  } catch {
    throw refusal('is not the JSON of ["auth", owner, conditions, signature]');
  }
}

/**
 * Makes a key the owner's agent. The result is the value of the `x-auth-tag` header.
 * @example createAuthTag(ownerSecretKey, agentPubkey, 'created_at<1900000000')
 */
export function createAuthTag(ownerSecretKey: Uint8Array, agent: string, conditions = ''): string {
  const owner = bytesToHex(schnorr.getPublicKey(ownerSecretKey));
  if (!hex(64).safeParse(agent).success)
    throw new RangeError("The agent's public key must be 64 lowercase hex digits.");
  if (agent === owner) throw new RangeError('A key cannot be its own agent.');
  if (!clausesOf(conditions))
    throw new RangeError('Conditions are kind=N, created_at<T and created_at>T, joined by &.');
  const signature = schnorr.sign(messageFor(agent, conditions), ownerSecretKey);
  return JSON.stringify(['auth', owner, conditions, bytesToHex(signature)]);
}

/**
 * Gives the owner of the key that signed a verified token, or throws a `TokenError`. As in Block's
 * buzz, times are held against the token's `created_at`, and `kind=` is not evaluated.
 */
export function verifyAuthTag(
  json: string,
  { pubkey, createdAt }: { pubkey: string; createdAt: number },
  { checkSignature = schnorr.verify }: { checkSignature?: SignatureCheck } = {},
): string {
  const [, owner, conditions, signature] = parseTag(json);
  const clauses = clausesOf(conditions);
  if (!clauses) throw refusal('has a condition that is malformed or unknown');
  if (owner === pubkey) throw refusal('names the agent as its own owner');
  if (!isSigned(checkSignature, signature, messageFor(pubkey, conditions), owner))
    throw refusal('was not signed by its owner for this key');
  for (const { test, value } of clauses) {
    if (test === 'created_at<' && createdAt >= value) throw refusal('has expired');
    if (test === 'created_at>' && createdAt <= value) throw refusal('is not valid yet');
  }
  return owner;
}
