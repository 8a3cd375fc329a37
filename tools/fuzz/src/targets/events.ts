import { hash } from 'node:crypto';
import { mutatedJson, type Json } from '../mutate/json.ts';
import type { Random } from '../random.ts';

export const NOW = 1_800_000_000;
export const HASH = 'ab'.repeat(32);

/** A real signature takes a thousand times as long as a case. In its place stands the id, twice. */
export const isStandInSignature = (signature: Uint8Array, id: Uint8Array): boolean =>
  Buffer.concat([id, id]).equals(signature);

const isObject = (value: Json): value is Record<string, Json> =>
  value !== null && typeof value === 'object' && !Array.isArray(value);

export function signed(draft: Json): Json {
  if (!isObject(draft)) return draft;
  const { pubkey, created_at, kind, tags, content } = draft;
  const fields = JSON.stringify([0, pubkey, created_at, kind, tags, content]);
  const id = hash('sha256', fields);
  return { ...draft, id, sig: id + id };
}

/** Mostly signed after the change, so that the checks behind the signature are reached. */
export function mutatedEvent(random: Random, event: Json, spares: Json[]): Json {
  if (!isObject(event) || random.oneIn(8)) return mutatedJson(random, event, spares);
  if (random.oneIn(2)) return signed(mutatedJson(random, event, spares));
  return signed({ ...event, tags: mutatedJson(random, event['tags'] ?? [], spares) });
}
