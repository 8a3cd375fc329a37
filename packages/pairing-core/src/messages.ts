import { utf8ToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { PairingUsageError } from './errors.ts';
import { hex32 } from './event.ts';

export const PROTOCOL_VERSION = 1;
/** The most that a payload's value may have, in UTF-8. */
export const MAX_PAYLOAD_BYTES = 65_400;

const PAYLOAD_TYPES = ['nsec', 'bunker', 'connect', 'custom'] as const;
const ABORT_REASONS = ['sas_mismatch', 'user_denied', 'timeout', 'protocol_error'] as const;

/** What an `abort` message may give as its reason. */
export type AbortReason = (typeof ABORT_REASONS)[number];

/** The secret that a pairing moves. */
export interface Payload {
  readonly type: (typeof PAYLOAD_TYPES)[number];
  readonly value: string;
}

// oxlint-disable-next-line promise/valid-params -- this is zod's catch, not a promise's
const abortReason = z.catch(z.enum(ABORT_REASONS), 'protocol_error');

const message = z.discriminatedUnion('type', [
  // Any version and any hash are let through, since a wrong one must be reported, not ignored.
  z.object({
    type: z.literal('offer'),
    version: z.optional(z.unknown()),
    session_id: hex32,
    commit: z.optional(hex32),
  }),
  z.object({ type: z.literal('nonce'), nonce: hex32 }),
  z.object({ type: z.literal('reveal'), nonce: hex32 }),
  z.object({ type: z.literal('sas-confirm'), transcript_hash: z.string() }),
  // Only the type: the rest is for `readPayload`, once the receiver may see it.
  z.object({ type: z.literal('payload') }),
  z.object({ type: z.literal('complete'), success: z.boolean() }),
  z.object({ type: z.literal('abort'), reason: abortReason }),
]);

const payloadMessage = z.object({ payload_type: z.enum(PAYLOAD_TYPES), payload: z.string() });

export type Message = z.infer<typeof message>;

/** Undefined for text that is not JSON. The parser's error would quote the text, so it is dropped. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function readMessage(plaintext: string): Message | undefined {
  return message.safeParse(parseJson(plaintext)).data;
}

export function readPayload(plaintext: string): Payload | undefined {
  const fields = payloadMessage.safeParse(parseJson(plaintext)).data;
  return fields && { type: fields.payload_type, value: fields.payload };
}

export function writeMessage(fields: Exclude<Message, { type: 'payload' }>): string {
  return JSON.stringify(fields);
}

export function writePayload({ type, value }: Payload): string {
  const fields = { type: 'payload', payload_type: type, payload: value };
  if (!payloadMessage.safeParse(fields).success) {
    throw new PairingUsageError(
      `A payload is a string value with one of these types: ${PAYLOAD_TYPES.join(', ')}.`,
    );
  }
  const { length } = utf8ToBytes(value).fill(0);
  if (length > MAX_PAYLOAD_BYTES) {
    throw new PairingUsageError(
      `The payload has ${length} bytes, and the limit is ${MAX_PAYLOAD_BYTES}.`,
    );
  }
  return JSON.stringify(fields);
}
