import { base64nopad, utf8 } from '@scure/base';
import type { NostrEvent } from 'nostr-tools/pure';
import * as z from 'zod/mini';
import { TokenError } from './token-error.ts';

export const TOKEN_KIND = 24242;

/** What a token allows. The first five are BUD-11's. */
export type Verb = 'upload' | 'media' | 'get' | 'list' | 'delete' | 'share' | 'admin';

export const hex = (digits: number): z.ZodMiniString =>
  z.string().check(z.regex(new RegExp(`^[0-9a-f]{${digits}}$`)));

export const eventSchema = z.object({
  id: hex(64),
  pubkey: hex(64),
  sig: hex(128),
  kind: z.int(),
  created_at: z.int(),
  tags: z.array(z.array(z.string())),
  content: z.string(),
});

/**
 * Servers disagree on base64 or base64url, padded or not. Only the characters escaped here can
 * give a digit in which the alphabets differ, and whole triples need no padding.
 */
export function encodeHeader(event: NostrEvent): string {
  const json = JSON.stringify(eventSchema.parse(event)).replace(
    /[>?~\u007f-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `Nostr ${base64nopad.encode(utf8.decode(json.padEnd(Math.ceil(json.length / 3) * 3)))}`;
}

export function decodeHeader(header: string | null | undefined): NostrEvent {
  const [, token] = /^Nostr +(\S+)$/i.exec(header?.trim() ?? '') ?? [];
  if (!token) {
    throw new TokenError(
      'token_missing',
      `Sign an event of kind ${TOKEN_KIND} and send it as "Authorization: Nostr <base64>".`,
    );
  }
  const event = eventSchema.safeParse(decodeJson(token));
  if (!event.success) {
    const field = String(event.error.issues[0]?.path[0] ?? 'shape');
    throw new TokenError('token_malformed', `The token is not a Nostr event: check its ${field}.`);
  }
  return event.data;
}

function decodeJson(token: string): unknown {
  const digits = token
    .replace(/={1,2}$/, '')
    .replaceAll('-', '+')
    .replaceAll('_', '/');
  try {
    return JSON.parse(utf8.encode(base64nopad.decode(digits)));
  } catch {
    throw new TokenError('token_malformed', 'The token is not JSON in base64 or base64url.');
  }
}
