import { batch, computed, effect, signal } from '@preact/signals';
import { generateSecretKey, getPublicKey } from 'nostr-tools/pure';
import { callWorker } from '../workers/call.ts';
import type { PassphraseJob } from './nip49.worker.ts';
import { choiceNote, eraseKey, readSavedKeys, saveKey, unsavedNote } from './storage.ts';

export interface Key {
  pubkey: string;
  place: 'extension' | 'browser' | 'passphrase' | 'memory';
  /** Absent in an extension, and while it is locked. */
  secret?: Uint8Array | undefined;
  ncryptsec?: string;
}

const saved = signal(readSavedKeys());
/** What was received or unlocked in this tab, by public key. */
const inMemory = signal<Record<string, Uint8Array>>({});
const choice = signal(choiceNote.read());

/** An extension and this browser may both hold one key. */
export const idOf = ({ place, pubkey }: Key): string => (place === 'extension' ? place : pubkey);

/** A new key joins these, and never takes the place of one. */
export const keys = computed((): Key[] => [
  ...saved.value.map((key) =>
    key.place === 'passphrase' ? { ...key, secret: inMemory.value[key.pubkey] } : key,
  ),
  ...Object.entries(inMemory.value)
    .filter(([pubkey]) => !saved.value.some((key) => idOf(key) === pubkey))
    .map(([pubkey, secret]): Key => ({ place: 'memory', pubkey, secret })),
]);

export const currentKey = computed(
  () => keys.value.find((key) => idOf(key) === choice.value) ?? keys.value[0],
);

export const isLocked = ({ place, secret }: Key): boolean => place === 'passphrase' && !secret;

const unsavedBeforeReload = unsavedNote.read().split(' ').filter(Boolean);

/** The public keys of those that a reload took away. */
export const lostKeys = computed(() =>
  unsavedBeforeReload.filter((lost) => !keys.value.some(({ pubkey }) => pubkey === lost)),
);

function reread(): void {
  saved.value = readSavedKeys();
}

addEventListener('storage', reread);

effect(() => {
  const unsaved = keys.value.filter(({ place }) => place === 'memory');
  unsavedNote.write(unsaved.map(({ pubkey }) => pubkey).join(' '));
});

// The first key to appear stays in use, whatever joins it later.
effect(() => {
  if (currentKey.value) choice.value = idOf(currentKey.value);
});

export function switchTo(id: string): void {
  choice.value = id;
  if (saved.value.some((key) => idOf(key) === id)) choiceNote.write(id);
}

/** Gives its public key. */
export function holdInMemory(secret: Uint8Array): string {
  const pubkey = getPublicKey(secret);
  inMemory.value = { ...inMemory.value, [pubkey]: secret };
  return pubkey;
}

export function makeKey(): void {
  const secret = generateSecretKey();
  const pubkey = getPublicKey(secret);
  try {
    saveKey({ place: 'browser', pubkey, secret });
  } catch {
    holdInMemory(secret);
  }
  batch(() => {
    reread();
    switchTo(pubkey);
  });
}

export function rememberExtension(pubkey: string): void {
  saveKey({ place: 'extension', pubkey });
  batch(() => {
    reread();
    switchTo('extension');
  });
}

export function forget(key: Key): void {
  eraseKey(key);
  const { [idOf(key)]: _forgotten, ...others } = inMemory.value;
  batch(() => {
    inMemory.value = others;
    reread();
  });
}

/** Gives its public key. */
export async function unlock(ncryptsec: string, passphrase: string): Promise<string> {
  const job: PassphraseJob = { ncryptsec, passphrase };
  return holdInMemory(await callWorker<Uint8Array>('nip49', job));
}

/** Takes the place of an unencrypted copy of the same key. */
export async function saveUnderPassphrase(secret: Uint8Array, passphrase: string): Promise<void> {
  const job: PassphraseJob = { secret, passphrase };
  const ncryptsec = await callWorker<string>('nip49', job);
  saveKey({ place: 'passphrase', pubkey: holdInMemory(secret), ncryptsec });
  reread();
  switchTo(choice.value);
}
