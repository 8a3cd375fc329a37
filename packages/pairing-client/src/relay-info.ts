import * as z from 'zod/mini';
import type { PairingError } from './errors.ts';
import type { Sending } from './options.ts';
import { relayError, USUAL_FRAME_BYTES } from './relay-errors.ts';

const LOOKUP_MS = 2500;
const ENVELOPE_BYTES = '["EVENT",]'.length;

const information = z.object({ limitation: z.object({ max_message_length: z.int() }) });

export function isUnusuallyLarge(eventBytes: number): boolean {
  return eventBytes + ENVELOPE_BYTES > USUAL_FRAME_BYTES;
}

/** Asks a relay by NIP-11, so that the error can name its limit. Not every relay says. */
export async function checkSize(
  relay: string,
  eventBytes: number,
  request: Sending['fetch'] = fetch,
): Promise<PairingError | undefined> {
  const frameBytes = eventBytes + ENVELOPE_BYTES;
  const limit = await request(relay.replace(/^ws/i, 'http'), {
    headers: { Accept: 'application/nostr+json' },
    redirect: 'error',
    signal: AbortSignal.timeout(LOOKUP_MS),
  })
    .then(
      async (response) => information.parse(await response.json()).limitation.max_message_length,
    )
    .catch(() => Infinity);
  if (frameBytes <= limit) return undefined;
  const problem = `takes messages of up to ${limit} bytes, and this payload needs ${frameBytes}`;
  return relayError(relay, 'too_large', problem);
}
