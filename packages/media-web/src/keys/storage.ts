// docs/keys.md describes what is stored, and where.
import { decode } from 'nostr-tools/nip19';
import { discard, openAll, seal } from './vault.ts';

/** What it takes to ask a NIP-46 signer again. `clientKey` is this browser's own, in hex. */
export interface SignerSession {
  clientKey: string;
  signerPubkey: string;
  relays: string[];
}

export type SavedKey = { pubkey: string } & (
  | { place: 'extension' }
  | { place: 'signer'; session: SignerSession }
  | { place: 'browser'; secret: Uint8Array }
  | { place: 'passphrase'; ncryptsec: string }
);

interface Located {
  place: string;
  pubkey: string;
}

/** Each key is an item of its own, so that two tabs can never write one over another. */
const KEY_ITEM = /^buzz\.key\.([0-9a-f]{64})$/;
const EXTENSION_ITEM = 'buzz.extension';
const CHOICE_ITEM = 'buzz.choice';
const UNSAVED_ITEM = 'buzz.unsaved';
const SIGNER_PREFIX = 'signer:';

/** An extension, a signer and this browser may all hold one key. */
export function idOf({ place, pubkey }: Located): string {
  if (place === 'extension') return place;
  return place === 'signer' ? SIGNER_PREFIX + pubkey : pubkey;
}

const itemOf = ({ place, pubkey }: Located): string =>
  place === 'extension' ? EXTENSION_ITEM : `buzz.key.${pubkey}`;

/** A browser that blocks site data throws on any use of its storage. */
function unlessBlocked<Value>(use: () => Value): Value | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function keyInItem(item: string, value: string): SavedKey | undefined {
  if (item === EXTENSION_ITEM) return { place: 'extension', pubkey: value };
  const pubkey = KEY_ITEM.exec(item)?.[1];
  if (!pubkey) return undefined;
  if (value.startsWith('ncryptsec1')) return { place: 'passphrase', pubkey, ncryptsec: value };
  return { place: 'browser', pubkey, secret: decode(value as `nsec1${string}`).data };
}

function keyInVault([id, secret]: [string, Uint8Array]): SavedKey {
  if (!id.startsWith(SIGNER_PREFIX)) return { place: 'browser', pubkey: id, secret };
  const session = JSON.parse(new TextDecoder().decode(secret)) as SignerSession;
  return { place: 'signer', pubkey: id.slice(SIGNER_PREFIX.length), session };
}

export async function readSavedKeys(): Promise<SavedKey[]> {
  const items = unlessBlocked(() => Object.entries<string>(localStorage)) ?? [];
  const inItems = items.flatMap(
    ([item, value]) => unlessBlocked(() => keyInItem(item, value)) ?? [],
  );
  // An earlier release kept keys in clear. One that cannot be moved stays, and still opens.
  await Promise.allSettled(inItems.filter(({ place }) => place === 'browser').map(saveKey));
  const inVault = (await openAll().catch(() => [])).map(keyInVault);
  // A change that was cut short leaves both forms. The key then opens without its passphrase.
  const byId = new Map([...inItems, ...inVault].map((key) => [idOf(key), key]));
  return [...byId.values()].sort((one, other) => idOf(one).localeCompare(idOf(other)));
}

/** Replaces the key's other form, which goes last. Throws where the browser will not keep it. */
export async function saveKey(key: SavedKey): Promise<void> {
  switch (key.place) {
    case 'extension':
      return localStorage.setItem(EXTENSION_ITEM, key.pubkey);
    case 'signer':
      return seal(idOf(key), new TextEncoder().encode(JSON.stringify(key.session)));
    case 'passphrase':
      localStorage.setItem(itemOf(key), key.ncryptsec);
      return discardIfPossible(key);
    case 'browser':
      await seal(idOf(key), key.secret);
      unlessBlocked(() => localStorage.removeItem(itemOf(key)));
  }
}

export async function eraseKey(key: Located): Promise<void> {
  if (key.place !== 'signer') unlessBlocked(() => localStorage.removeItem(itemOf(key)));
  await discardIfPossible(key);
}

/** Where the vault is blocked it holds nothing, and a key that stays is listed again. */
const discardIfPossible = (key: Located): Promise<void> => discard(idOf(key)).catch(() => {});

interface Note {
  read: () => string;
  write: (value: string) => void;
}

const noteIn = (storage: () => Storage, item: string): Note => ({
  read: () => unlessBlocked(() => storage().getItem(item)) ?? '',
  write: (value) => unlessBlocked(() => storage().setItem(item, value)),
});

/** Which saved key was used last. */
export const choiceNote = noteIn(() => localStorage, CHOICE_ITEM);

/** The public keys of those that this tab holds only in memory. It outlives a reload. */
export const unsavedNote = noteIn(() => sessionStorage, UNSAVED_ITEM);
