// Secrets that open without a passphrase. Each is encrypted with a key of its own, which the
// browser keeps and will not export.
import { createStore, del, entries, get, set } from 'idb-keyval';

interface Sealed {
  wrappingKey: CryptoKey;
  iv: Uint8Array<ArrayBuffer>;
  ciphertext: ArrayBuffer;
}

const CIPHER = 'AES-GCM';
const store = createStore('buzz', 'keys');

async function open({ wrappingKey, iv, ciphertext }: Sealed): Promise<Uint8Array> {
  return new Uint8Array(await crypto.subtle.decrypt({ name: CIPHER, iv }, wrappingKey, ciphertext));
}

/** Throws where the browser will not keep it, as on a page that is not served over HTTPS. */
export async function seal(id: string, secret: Uint8Array): Promise<void> {
  const wrappingKey = await crypto.subtle.generateKey({ name: CIPHER, length: 256 }, false, [
    'encrypt',
    'decrypt',
  ]);
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const ciphertext = await crypto.subtle.encrypt({ name: CIPHER, iv }, wrappingKey, secret.slice());
  await set(id, { wrappingKey, iv, ciphertext } satisfies Sealed, store);
  // The caller may be about to erase the only other copy.
  await open((await get<Sealed>(id, store)) as Sealed);
}

/** By id. One that is damaged does not hide the others. */
export async function openAll(): Promise<[id: string, secret: Uint8Array][]> {
  const all = await entries<string, Sealed>(store);
  const outcomes = await Promise.allSettled(
    all.map(async ([id, sealed]): Promise<[string, Uint8Array]> => [id, await open(sealed)]),
  );
  return outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
}

export async function discard(id: string): Promise<void> {
  await del(id, store);
}
