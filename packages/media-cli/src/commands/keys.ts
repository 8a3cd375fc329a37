import { createAuthTag } from '@buzz/blossom-auth';
import { decode, npubEncode } from 'nostr-tools/nip19';
import type { Run } from '../batch.ts';
import { usageError } from '../failure.ts';
import { loadIdentity, type KeyFlag } from '../identity.ts';
import { timeOf } from '../output.ts';

export async function whoami({ output }: Run, { keyFile }: KeyFlag): Promise<void> {
  const { npub, pubkey } = await loadIdentity(keyFile, output);
  output.result({ npub, pubkey }, [npub]);
}

function parsePublicKey(text: string): string {
  const word = text
    .trim()
    .toLowerCase()
    .replace(/^nostr:/, '');
  if (/^[\da-f]{64}$/.test(word)) return word;
  try {
    const { type, data } = decode(word);
    if (type === 'npub' && data.length === 64) return data;
  } catch {
    // The library's error quotes the text, which may be a private key.
  }
  throw usageError("Give the agent's public key, as npub1... or as 64 hex digits.");
}

export async function issueAuthTag(
  { output }: Run,
  agentKey: string,
  flags: KeyFlag & { for: number },
): Promise<void> {
  const agent = parsePublicKey(agentKey);
  const { secretKey, pubkey } = await loadIdentity(flags.keyFile, output);
  if (agent === pubkey) throw usageError('That is your own key. An agent needs a key of its own.');
  const until = Math.min(Math.floor(Date.now() / 1000) + flags.for, 2 ** 32 - 1);
  const authTag = createAuthTag(secretKey, agent, `created_at<${until}`);
  output.result(
    { ok: true, authTag, agent, owner: pubkey, until },
    [authTag],
    [`With this as BUZZ_AUTH_TAG, ${npubEncode(agent)} acts for you until ${timeOf(until)}.`],
  );
}
