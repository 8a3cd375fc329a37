import { createHash } from 'node:crypto';
import { mutatedJson, type Json } from '../mutate/json.ts';
import type { Random } from '../random.ts';

export const NOW = 1_800_000_000;
export const HASH = 'ab'.repeat(32);

/** A real signature takes a thousand times as long as a case. In its place stands the id, twice. */
export const isStandInSignature = (signature: Uint8Array, id: Uint8Array): boolean =>
  Buffer.concat([id, id]).equals(signature);

export function signed(draft: Json): Json {
  if (draft === null || typeof draft !== 'object' || Array.isArray(draft)) return draft;
  const { pubkey, created_at, kind, tags, content } = draft;
  const fields = JSON.stringify([0, pubkey, created_at, kind, tags, content]);
  const id = createHash('sha256').update(fields).digest('hex');
  return { ...draft, id, sig: id + id };
}

/** Mostly signed after the change, so that the checks behind the signature are reached. */
export function mutatedEvent(random: Random, draft: Record<string, Json>, spares: Json[]): Json {
  if (random.oneIn(8)) return mutatedJson(random, signed(draft), spares);
  if (random.oneIn(2)) return signed(mutatedJson(random, draft, spares));
  return signed({ ...draft, tags: mutatedJson(random, draft['tags'] ?? [], spares) });
}
