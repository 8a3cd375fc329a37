import { batch, computed, effect, signal } from '@preact/signals';
import { generateSecretKey, getPublicKey } from 'nostr-tools/pure';
import { callWorker } from '../workers/call.ts';
import type { PassphraseJob } from './nip49.worker.ts';
import {
  choiceNote,
  eraseKey,
  idOf,
  readSavedKeys,
  saveKey,
  unsavedNote,
  type SavedKey,
  type SignerSession,
} from './storage.ts';

export interface Key {
  pubkey: string;
  place: SavedKey['place'] | 'memory';
  /** Absent in an extension or a signer, and while it is locked. */
  secret?: Uint8Array | undefined;
  ncryptsec?: string;
  session?: SignerSession;
}

const saved = signal<SavedKey[]>([]);
/** By public key: what was unlocked in this tab, and what the browser would not keep. */
const inMemory = signal<Record<string, Uint8Array>>({});
const choice = signal(choiceNote.read());
const otherTabs = new BroadcastChannel('buzz.keys');

export const isLoaded = signal(false);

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

function dropFromMemory(ids: readonly string[]): void {
  const held = Object.entries(inMemory.value);
  const kept = held.filter(([pubkey]) => !ids.includes(pubkey));
  if (kept.length < held.length) inMemory.value = Object.fromEntries(kept);
}

const outline = (list: SavedKey[]): string =>
  JSON.stringify(list.map((key) => ({ ...key, secret: undefined })));

let reading: Promise<void> = Promise.resolve();

/** One reading at a time, so that an older one never lands last. */
function reread(): Promise<void> {
  return (reading = reading.then(async () => {
    const now = await readSavedKeys();
    const ids = now.map(idOf);
    batch(() => {
      dropFromMemory(saved.value.map(idOf).filter((id) => !ids.includes(id)));
      // Whatever uses the current key starts again when this changes.
      if (outline(now) !== outline(saved.value)) saved.value = now;
      isLoaded.value = true;
    });
  }));
}

export const keysLoaded: Promise<void> = reread();

otherTabs.addEventListener('message', ({ data: forgotten }: MessageEvent<string[]>) => {
  void reread().then(() => dropFromMemory(forgotten));
});
// Another tab's message can overtake its write, and a tab that was frozen has heard neither.
addEventListener('storage', () => void reread());
document.addEventListener('visibilitychange', () => void reread());

addEventListener('beforeunload', (event) => {
  if (keys.value.some(({ place }) => place === 'memory')) event.preventDefault();
});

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

function holdInMemory(secret: Uint8Array): void {
  inMemory.value = { ...inMemory.value, [getPublicKey(secret)]: secret };
}

/** Throws where the browser will not keep it. */
export async function save(key: SavedKey): Promise<void> {
  await saveKey(key);
  otherTabs.postMessage([]);
  await reread();
  // So that the key in use is the same after a reload.
  switchTo(choice.value);
}

/**
 * Keeps a key that is new here: under its passphrase if it came with one, and in memory if nothing
 * else can be done. One that is here already is only unlocked. Gives its public key.
 */
export async function keep(secret: Uint8Array, ncryptsec?: string): Promise<string> {
  await keysLoaded;
  const pubkey = getPublicKey(secret);
  if (!saved.value.some((key) => idOf(key) === pubkey)) {
    const key: SavedKey = ncryptsec
      ? { place: 'passphrase', pubkey, ncryptsec }
      : { place: 'browser', pubkey, secret };
    await save(key).catch(() => {});
  }
  if (!keys.value.some((key) => key.pubkey === pubkey && key.secret)) holdInMemory(secret);
  return pubkey;
}

export async function makeKey(): Promise<void> {
  switchTo(await keep(generateSecretKey()));
}

export async function forget(key: Key): Promise<void> {
  await eraseKey(key);
  otherTabs.postMessage([idOf(key)]);
  await reread();
  dropFromMemory([idOf(key)]);
}

export function decrypt(
  ncryptsec: string,
  passphrase: string,
  cancel: AbortSignal,
): Promise<Uint8Array> {
  return callWorker('nip49', { ncryptsec, passphrase } satisfies PassphraseJob, { signal: cancel });
}

export function encrypt(
  secret: Uint8Array,
  passphrase: string,
  cancel: AbortSignal,
): Promise<string> {
  return callWorker('nip49', { secret, passphrase } satisfies PassphraseJob, { signal: cancel });
}

/** Takes the place of the key's other form, or of its earlier passphrase. */
export async function saveUnderPassphrase(secret: Uint8Array, ncryptsec: string): Promise<void> {
  holdInMemory(secret);
  await save({ place: 'passphrase', pubkey: getPublicKey(secret), ncryptsec });
}

export async function removePassphrase(secret: Uint8Array): Promise<void> {
  const pubkey = getPublicKey(secret);
  await save({ place: 'browser', pubkey, secret }).catch((cause: unknown) => {
    throw new Error('This browser can keep the key only under a passphrase.', { cause });
  });
  dropFromMemory([pubkey]);
}
