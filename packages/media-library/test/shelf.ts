import { scratchFolder } from '@buzz/test-support';
import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { DiskStore } from '../src/disk/index.ts';
import { MediaLibrary } from '../src/index.ts';

export const [HOME, AWAY] = ['a', 'b'].map((name) => ({
  id: `${name.repeat(8)}-0000-4000-8000-000000000000`,
  baseUrl: `https://${name}.example/media`,
}));
export const [ANN, BOB, BOT] = ['a', 'b', 'c'].map((digit) => digit.repeat(64));

export const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');

export const openDisk = () => DiskStore.open(scratchFolder(onTestFinished));

/** A library, with its calls shortened to the file that they are about. */
export async function shelfOn(store, options = {}) {
  const open = () => MediaLibrary.open({ store, tempFolder, ...options });
  const tempFolder = scratchFolder(onTestFinished);
  const library = await open();
  return {
    store,
    library,
    upload: (bytes, uploader = ANN, community = HOME, more = {}) =>
      library.upload({ community, uploader, body: Readable.from([Buffer.from(bytes)]), ...more }),
    remove: (bytes, owner = ANN, community = HOME) =>
      library.delete(community.id, owner, hashOf(bytes)),
    /** As a server that remembers nothing: the text, or why there is none. */
    read: async (bytes, community = HOME, variant = 'blob') => {
      const found = await (await open()).find(community.id, hashOf(bytes), variant);
      return typeof found === 'string' ? found : String(await buffer(await found.open()));
    },
  };
}

/** As buzz does, and as this library did before it had claims. */
export async function storeUnowned(store, text, community = HOME) {
  const sidecar = { ext: 'bin', mime_type: 'application/octet-stream', size: text.length };
  await store.put(`${hashOf(text)}.bin`, Buffer.from(text), sidecar.mime_type);
  const key = `_meta/${community.id}/${hashOf(text)}.json`;
  await store.put(key, Buffer.from(JSON.stringify(sidecar)), 'application/json');
}

/** Runs work as if that many hours had passed. The S3 client signs by the same clock, so disk only. */
export async function hoursLater(hours, work) {
  const clocks = [Date, performance].map((clock) => {
    const later = Math.ceil(clock.now() + hours * 3_600_000);
    return vi.spyOn(clock, 'now').mockReturnValue(later);
  });
  return work().finally(() => clocks.forEach((clock) => clock.mockRestore()));
}
