// The files that a command's arguments name, and reading them.
import type { ByteSource } from '@buzz/media-validation';
import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { attempt, type Run } from './batch.ts';
import { fileError } from './failure.ts';

const BYTES_PER_TURN = 16 << 20;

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

/** Names the files and folders, met inside a folder, that a command has no business with. */
type Ignores = (path: string) => boolean;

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
function sourceOf(descriptor: number, size: number): ByteSource {
  let bytesSinceTurn = 0;
  return {
    size,
    async read(offset, length) {
      const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - offset)));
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

async function withFile(entry: Entry, use: (file: OpenFile) => Promise<void>): Promise<void> {
  // Node reads a name that is not UTF-8 with U+FFFD in it, and then finds no file by it.
  const info = statSync(entry.path, { throwIfNoEntry: !entry.path.includes('\ufffd') });
  if (!info) throw fileError('Its name is not UTF-8: rename it first.');
  // Asked before opening, as opening a pipe would wait for its writer.
  if (!info.isFile()) throw fileError('It is not a regular file: save it as one first.');
  const descriptor = openSync(entry.path, 'r');
  try {
    await use({ ...entry, source: sourceOf(descriptor, info.size), mode: info.mode & 0o777 });
  } finally {
    closeSync(descriptor);
  }
}

/** Folders are listed before any file is handled, so what the command writes is not taken up again. */
export async function forEachFile(
  run: Run,
  paths: readonly string[],
  handle: (file: OpenFile) => Promise<void>,
  ignores: Ignores = () => false,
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
  for (const entry of entries) {
    await new Promise(setImmediate);
    await attempt(run, { file: entry.path }, () => withFile(entry, handle));
  }
}
