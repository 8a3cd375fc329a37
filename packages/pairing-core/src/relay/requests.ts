import * as z from 'zod/mini';
import { looksEncrypted } from '../cipher.ts';
import { eventFields, hex32, PAIRING_KIND } from '../event.ts';

/** What a client may send. The filter and the event are checked later, to be answered by id. */
export const clientMessage = z.union([
  z.tuple([z.literal('REQ'), z.string()], z.unknown()),
  z.tuple([z.literal('CLOSE'), z.string()]),
  z.tuple([z.literal('EVENT'), z.looseObject({ id: z.string() })]),
]);

export const pairingFilters = z.tuple([
  z.strictObject({
    kinds: z.tuple([z.literal(PAIRING_KIND)]),
    '#p': z.tuple([hex32]),
    since: z.optional(z.unknown()),
    limit: z.optional(z.unknown()),
  }),
]);

const pairingEvent = z.strictObject({
  ...eventFields,
  kind: z.literal(PAIRING_KIND),
  tags: z.tuple([z.tuple([z.literal('p'), hex32])]),
  content: z.string().check(z.refine(looksEncrypted)),
});

export type RoutableEvent = z.infer<typeof pairingEvent>;

const FIELD_RULES: Record<PropertyKey, string> = {
  id: 'id must be 64 lowercase hex digits',
  pubkey: 'pubkey must be 64 lowercase hex digits',
  created_at: 'created_at must be an integer',
  kind: `kind must be ${PAIRING_KIND}`,
  tags: 'tags must be exactly one p tag, with 64 lowercase hex digits',
  content: 'content must be NIP-44 version 2',
  sig: 'sig must be 128 lowercase hex digits',
};

/** The event, or the rule that it breaks. */
export function readRoutableEvent(input: unknown): RoutableEvent | string {
  const { data, error } = pairingEvent.safeParse(input);
  const field = error?.issues[0]?.path[0] ?? '';
  return data ?? FIELD_RULES[field] ?? 'an event has exactly the seven fields of NIP-01';
}
