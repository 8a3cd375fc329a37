// NIP-46: another program holds the key, and signs what this page sends it through a relay.
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { signal } from '@preact/signals';
import type { BunkerSigner } from 'nostr-tools/nip46';
import { generateSecretKey, type EventTemplate, type NostrEvent } from 'nostr-tools/pure';
import { isReachable } from '../pairing/relay.ts';
import { settings } from '../settings.ts';
import { messageOf } from '../ui/format.ts';
import { save } from './keyring.ts';
import { idOf, type SignerSession } from './storage.ts';

/** A person may have to find their phone and approve. */
const PATIENCE_MS = 120_000;
const BLOSSOM_KIND = 24242;
const HEX_KEY = /^[0-9a-f]{64}$/;

/** A page of the signer's own, on which its user is to approve a request. */
export const approvalUrl = signal<string | undefined>(undefined);

const signers = new Map<string, Promise<BunkerSigner>>();

async function dial({ clientKey, signerPubkey, relays }: SignerSession): Promise<BunkerSigner> {
  const { BunkerSigner } = await import('nostr-tools/nip46');
  const pointer = { pubkey: signerPubkey, relays, secret: null };
  return BunkerSigner.fromBunker(hexToBytes(clientKey), pointer, {
    timeout: PATIENCE_MS,
    onauth: (url) => (approvalUrl.value = url.startsWith('https://') ? url : undefined),
  });
}

async function hangUp({ clientKey }: SignerSession): Promise<void> {
  const signer = signers.get(clientKey);
  signers.delete(clientKey);
  await signer?.then((open) => open.close()).catch(() => {});
}

async function ask<Answer>(
  session: SignerSession,
  question: (signer: BunkerSigner) => Promise<Answer>,
): Promise<Answer> {
  const signer = signers.get(session.clientKey) ?? dial(session);
  signers.set(session.clientKey, signer);
  try {
    return await question(await signer);
  } catch (error) {
    const reason = messageOf(error);
    // The library marks its own messages. Any other is the signer's.
    if (!reason.startsWith('nostr-tools/'))
      throw new Error(`Your signer declined: ${reason}`, { cause: error });
    await hangUp(session);
    throw new Error('Your signer did not answer. Check that it is running.', { cause: error });
  } finally {
    approvalUrl.value = undefined;
  }
}

/** Takes a `bunker://` address, and gives the id of the key that it has saved. */
export async function connectSigner(address: string, cancel: AbortSignal): Promise<string> {
  const [, signerPubkey = '', query] =
    /^bunker:\/\/([^/?]*)\/?\??(.*)$/i.exec(address.trim()) ?? [];
  const parameters = new URLSearchParams(query);
  const relays = parameters.getAll('relay').filter((url) => isReachable(url, settings.pairRelay));
  if (!HEX_KEY.test(signerPubkey) || relays.length === 0) {
    throw new Error(
      'This signer’s address is incomplete, or names no wss:// server. Copy it from the signer again.',
    );
  }
  const session = { clientKey: bytesToHex(generateSecretKey()), signerPubkey, relays };
  const giveUp = (): void => void hangUp(session);
  cancel.addEventListener('abort', giveUp);
  const pubkey = await ask(session, async (signer) => {
    const request = [signerPubkey, parameters.get('secret') ?? '', `sign_event:${BLOSSOM_KIND}`];
    await signer.sendRequest('connect', request);
    return signer.getPublicKey();
  });
  cancel.removeEventListener('abort', giveUp);
  cancel.throwIfAborted();
  if (!HEX_KEY.test(pubkey)) throw new Error('Your signer did not name a key.');
  const key = { place: 'signer', pubkey, session } as const;
  await save(key).catch((cause: unknown) => {
    throw new Error('This browser will not keep the connection to a signer.', { cause });
  });
  return idOf(key);
}

export async function signRemotely(
  pubkey: string,
  session: SignerSession,
  template: EventTemplate,
): Promise<NostrEvent> {
  const event = await ask(session, (signer) => signer.signEvent(template));
  if (event.pubkey === pubkey) return event;
  throw new Error('Your signer signed with another key. Connect it again.');
}
