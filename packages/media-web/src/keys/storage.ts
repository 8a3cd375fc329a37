import { decode, nsecEncode } from 'nostr-tools/nip19';

export type SavedKey = { pubkey: string } & (
  | { place: 'extension' }
  | { place: 'browser'; secret: Uint8Array }
  | { place: 'passphrase'; ncryptsec: string }
);

/** Each key is an item of its own, so that two tabs can never write one over another. */
const KEY_ITEM = /^buzz\.key\.([0-9a-f]{64})$/;
const EXTENSION_ITEM = 'buzz.extension';
const CHOICE_ITEM = 'buzz.choice';
const UNSAVED_ITEM = 'buzz.unsaved';

/** A browser that blocks site data throws on any use of its storage. */
function unlessBlocked<Value>(use: () => Value): Value | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function keyIn(item: string, value: string): SavedKey | undefined {
  if (item === EXTENSION_ITEM) return { place: 'extension', pubkey: value };
  const pubkey = KEY_ITEM.exec(item)?.[1];
  if (!pubkey) return undefined;
  if (value.startsWith('ncryptsec1')) return { place: 'passphrase', pubkey, ncryptsec: value };
  return { place: 'browser', pubkey, secret: decode(value as `nsec1${string}`).data };
}

function valueOf(key: SavedKey): string {
  if (key.place === 'extension') return key.pubkey;
  return key.place === 'browser' ? nsecEncode(key.secret) : key.ncryptsec;
}

const itemOf = ({ place, pubkey }: { place: string; pubkey: string }): string =>
  place === 'extension' ? EXTENSION_ITEM : `buzz.key.${pubkey}`;

export function readSavedKeys(): SavedKey[] {
  const items = unlessBlocked(() => Object.entries<string>(localStorage)) ?? [];
  items.sort(([one], [other]) => one.localeCompare(other));
  return items.flatMap(([item, value]) => unlessBlocked(() => keyIn(item, value)) ?? []);
}

/** Throws where the browser will not keep it. */
export function saveKey(key: SavedKey): void {
  localStorage.setItem(itemOf(key), valueOf(key));
}

export function eraseKey(key: { place: string; pubkey: string }): void {
  unlessBlocked(() => localStorage.removeItem(itemOf(key)));
}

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
