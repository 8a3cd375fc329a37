import { ScratchFile } from '@buzz/media-transform';
import type { ByteSource } from '@buzz/media-validation';
import { onDisk, type Staged, type Store } from '../store.ts';

const PIECE_BYTES = 1024 * 1024;

/** For each piece of the content, how much of the original it and all before it are made from. */
async function needsOf(content: ByteSource, original: ScratchFile): Promise<number[]> {
  const needs = [];
  original.furthestRead = 0;
  for (let offset = 0; offset < content.size; offset += PIECE_BYTES) {
    await content.read(offset, PIECE_BYTES);
    needs.push(original.furthestRead);
  }
  return needs;
}

/**
 * On a disk without room for a file and its cleaned copy, gives up the original's room. A copy that is
 * read from the original, as a remuxed video is, moves to the store, and is returned.
 */
export function spareRoom(
  content: ByteSource,
  original: ByteSource,
  { store, tempFolder }: { store: Store; tempFolder: string },
): Promise<Staged | undefined> {
  return onDisk(async () => {
    if (!(original instanceof ScratchFile) || !store.stage) return undefined;
    if (await ScratchFile.fitsIn(tempFolder, content.size)) return undefined;
    const needs = await needsOf(content, original);
    if (needs.at(-1) === 0) {
      await original.freeFrom(0);
      return undefined;
    }
    return store.stage({
      size: content.size,
      read: (offset, length) => content.read(offset, length),
      shrinkTo: (size) => original.freeFrom(needs[Math.ceil(size / PIECE_BYTES) - 1] ?? 0),
    });
  });
}
