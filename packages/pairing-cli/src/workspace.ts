import type { Payload } from '@buzz/pairing-core';
import * as z from 'zod/mini';
import { InputError } from './errors.ts';
import { parseKey, type PlainKey } from './keys.ts';

/** The one form that buzz's phone app imports: a key, and the community that it belongs to. */
const workspaceForm = z.object({ relayUrl: z.string(), pubkey: z.string(), nsec: z.string() });

export function workspacePayload(url: string, { pubkey, nsec }: PlainKey): Payload {
  if (!/^https?:\/\/\S+$/i.test(url) || !URL.canParse(url)) {
    throw new InputError(
      `--workspace is ${url}, and must be a URL such as https://team.example.com.`,
    );
  }
  return { type: 'custom', value: JSON.stringify({ relayUrl: url, pubkey, nsec }) };
}

/** Undefined for a custom payload of any other form. */
export function readWorkspace(text: string): { url: string; key: PlainKey } | undefined {
  let form;
  try {
    form = workspaceForm.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
  const key = parseKey(form.nsec, 'The workspace that arrived');
  if (!('pubkey' in key) || key.pubkey !== form.pubkey) {
    throw new InputError(
      'The workspace that arrived has a key that does not match its public key.',
    );
  }
  return { url: form.relayUrl, key };
}
