// The files that a command's arguments name, and reading them.
import type { ByteSource } from '@buzz/media-validation';
import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { attempt, report, type Run } from './batch.ts';
import { fileError } from './failure.ts';

const BYTES_PER_TURN = 16 << 20;
/** Each holds an open file. */
const MAX_UNFINISHED = 8;

interface Entry {
  path: string;
  /** Its place in a copy of the tree. */
  branch: string;
  /** It was found in a folder, and not named. */
  isFound: boolean;
}

export interface OpenFile extends Entry {
  source: ByteSource;
  mode: number;
}

/** What is left to do for a file and only waits, as for the disk. The next file is begun meanwhile. */
export type Finish = () => Promise<void>;

type Handle = (file: OpenFile) => Promise<Finish | void>;

/** Names the files and folders, met inside a folder, that a command has no business with. */
type Ignores = (path: string) => boolean;

interface Handling {
  ignores?: Ignores;
  /**
   * Memory that each file is read into if it fits. The next file overwrites it, so this is only for a
   * command that is sure to be done with the bytes by then. An upload's may still be in a socket's queue.
   */
  room?: Buffer;
}

export const isFolder = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** Hidden files such as `.env` are not seen by whoever names a folder, and links lead out of it. */
async function walk(run: Run, folder: Entry, ignores: Ignores, found: Entry[]): Promise<void> {
  await attempt(run, { file: folder.path }, async () => {
    const children = readdirSync(folder.path, { withFileTypes: true });
    for (const child of children.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder.path, child.name);
      const entry = { path, branch: join(folder.branch, child.name), isFound: true };
      if (ignores(path)) continue;
      if (child.name.startsWith('.')) run.output.remark(`${path}: skipped, as it is hidden`);
      else if (child.isDirectory()) await walk(run, entry, ignores, found);
      else if (child.isFile()) found.push(entry);
      else run.output.remark(`${path}: skipped, as it is a link or a special file`);
    }
  });
}

/** Reads block, since a command has nothing else to do, and the thread pool would cost more than they do. */
function sourceOf(descriptor: number, size: number, room: Buffer): ByteSource {
  let bytesSinceTurn = 0;
  let isRoomFree = size <= room.length;
  /** New memory for each photo would cost as much as reading it. */
  function placeFor(length: number): Buffer {
    if (length < size || !isRoomFree) return Buffer.allocUnsafe(length);
    isRoomFree = false;
    return room.subarray(0, size);
  }
  return {
    size,
    async read(offset, length) {
      const bytes = placeFor(Math.max(0, Math.min(length, size - offset)));
      if (readSync(descriptor, bytes, 0, bytes.length, offset) < bytes.length)
        throw fileError('The file shrank while it was being read.');
      // Signals are heard only when the event loop turns.
      if ((bytesSinceTurn += bytes.length) > BYTES_PER_TURN) {
        bytesSinceTurn = 0;
        await new Promise(setImmediate);
      }
      return bytes;
    },
  };
}

async function withFile(entry: Entry, room: Buffer, use: Handle): ReturnType<Handle> {
  // Node reads a name that is not UTF-8 with U+FFFD in it, and then finds no file by it.
  const info = statSync(entry.path, { throwIfNoEntry: !entry.path.includes('\ufffd') });
  if (!info) throw fileError('Its name is not UTF-8: rename it first.');
  // Asked before opening, as opening a pipe would wait for its writer.
  if (!info.isFile()) throw fileError('It is not a regular file: save it as one first.');
  const descriptor = openSync(entry.path, 'r');
  try {
    return await use({
      ...entry,
      source: sourceOf(descriptor, info.size, room),
      mode: info.mode & 0o777,
    });
  } finally {
    closeSync(descriptor);
  }
}

/** Files are finished, and their failures told, in order. After Ctrl-C, those that are begun still are. */
async function handleInOrder(
  run: Run,
  entries: readonly Entry[],
  handle: Handle,
  room: Buffer,
): Promise<void> {
  const unfinished: Promise<unknown>[] = [];
  for (const entry of entries) {
    await new Promise(setImmediate);
    if (run.signal.aborted) break;
    const handled = withFile(entry, room, handle);
    const earlier = Promise.allSettled([unfinished.at(-1), handled]);
    unfinished.push(
      earlier.then(() => report(run, { file: entry.path }, async () => (await handled)?.())),
    );
    await Promise.allSettled([handled]);
    if (unfinished.length > MAX_UNFINISHED) await unfinished.shift();
  }
  await Promise.all(unfinished);
  run.signal.throwIfAborted();
}

/** Folders are listed before any file is handled, so what the command writes is not taken up again. */
export async function forEachFile(
  run: Run,
  paths: readonly string[],
  handle: Handle,
  { ignores = () => false, room = Buffer.alloc(0) }: Handling = {},
): Promise<void> {
  const entries: Entry[] = [];
  for (const path of paths) {
    await attempt(run, { file: path }, async () => {
      const entry = { path, branch: basename(resolve(path)), isFound: false };
      if (!isFolder(path)) return void entries.push(entry);
      const count = entries.length;
      await walk(run, paths.length === 1 ? { ...entry, branch: '' } : entry, ignores, entries);
      if (entries.length === count) run.output.remark(`${path}: the folder has no files`);
    });
  }
  await handleInOrder(run, entries, handle, room);
}
