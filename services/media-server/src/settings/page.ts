import * as z from 'zod';
import type { Switches } from '../http/context.ts';
import { flag, type Environment } from './environment.ts';

const RELAY_FIX = {
  error:
    'use a ws:// or wss:// URL with a host name or an IPv4 address, such as wss://media.example.com/pair.',
};
/** The host goes into a content security policy, which has no way to write any other. */
const relayUrl = z
  .url({ protocol: /^wss?$/, normalize: true, ...RELAY_FIX })
  .regex(/^wss?:\/\/[a-z\d.-]+(?::\d+)?\/[^#]*$/, RELAY_FIX)
  .transform((url) => url.replace(/^(wss?:\/\/[^/]+)\/$/, '$1'));

/** Undefined where the page is turned off. */
export function readPage(environment: Environment): Switches['page'] {
  const pairRelay = environment.read('BUZZ_MEDIA_PAIR_RELAY_URL', relayUrl);
  return (environment.read('BUZZ_MEDIA_PAGE', flag) ?? true) ? { pairRelay } : undefined;
}
