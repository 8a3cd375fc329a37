import { finalizeEvent, generateSecretKey, getPublicKey } from 'nostr-tools/pure';
import { expect, test, vi } from 'vitest';
import { Connection } from './connection.ts';
import { PAUSES_SECS } from './sending.ts';
import { store } from './store.ts';

vi.mock('./progress.ts', async (original) => ({ ...(await original()), wait: async () => {} }));

const key = generateSecretKey();
const signer = {
  getPublicKey: () => getPublicKey(key),
  signEvent: (event) => finalizeEvent(event, key),
};
const parcel = {
  verb: 'upload',
  content: Uint8Array.of(1),
  sha256: 'a'.repeat(64),
  type: 'text/plain',
};

/** Gives a function that stores one file, and counts the tries that it took to fail. */
function failingWith(answer) {
  const fetch = vi.fn(async () => answer());
  const connection = new Connection(new URL('https://a.example/'), { signer, fetch });
  return async () => {
    fetch.mockClear();
    await expect(store(connection, parcel, { features: ['names'] }, {})).rejects.toThrow(/./);
    return fetch.mock.calls.length;
  };
}

test('only the first file of a batch waits for a server that stays away', async () => {
  const tries = failingWith(() => new Response('', { status: 502 }));
  expect([await tries(), await tries(), await tries()]).toEqual([PAUSES_SECS.length + 1, 1, 1]);
});

test('a file whose conversion is interrupted is sent once more, and so is the next', async () => {
  const body = { code: 'conversion_interrupted', error: 'It was interrupted.' };
  const tries = failingWith(() => Response.json(body, { status: 503 }));
  expect([await tries(), await tries()]).toEqual([2, 2]);
});
