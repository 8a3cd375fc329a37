import type { ByteSource } from '@buzz/media-validation';
import { closeSync } from 'node:fs';
import { allWrites } from '../objects.ts';
import { append, create, sync, syncAndClose } from './descriptors.ts';

const PIECE_BYTES = 512 * 1024;
const SYNC_EVERY_BYTES = 32 * 1024 * 1024;

/** Reading, writing and syncing overlap, so that the last sync of a video has little left to do. */
async function copy(source: ByteSource, descriptor: number): Promise<void> {
  let syncing = Promise.resolve();
  let piece = await source.read(0, PIECE_BYTES);
  try {
    for (let end = PIECE_BYTES; piece.length > 0; end += PIECE_BYTES) {
      const readNext = async (): Promise<void> =>
        void (piece = await source.read(end, PIECE_BYTES));
      await allWrites([append(descriptor, piece), readNext()]);
      if (end % SYNC_EVERY_BYTES > 0) continue;
      syncing = syncing.then(() => sync(descriptor));
      // Its failure is thrown below.
      syncing.catch(() => undefined);
    }
  } finally {
    // The descriptor's number may not be freed while a call still uses it.
    await syncing;
  }
}

export async function writeSynced(path: string, content: Uint8Array | ByteSource): Promise<void> {
  const descriptor = await create(path, 'wx');
  try {
    await (content instanceof Uint8Array ? append(descriptor, content) : copy(content, descriptor));
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
  await syncAndClose(descriptor);
}
