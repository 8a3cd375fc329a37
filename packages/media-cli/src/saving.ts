// Writing files so that a failure or a crash leaves no half of one, and nothing is overwritten.
import {
  closeSync,
  fsync,
  lstatSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { isSystemError } from './failure.ts';

const COMPARED_BYTES = 1 << 20;

type Pieces = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
type UseDraft<Result> = (draft: string) => Result | Promise<Result>;

/**
 * Writes the pieces to a draft beside the destination. What it gives must be called: that waits until
 * the draft is on the disk, and hands its path to `use`, to give it a name.
 */
export async function writeDraft(
  folder: string,
  pieces: Pieces,
  mode = 0o666,
): Promise<<Result>(use: UseDraft<Result>) => Promise<Result>> {
  const draft = join(folder, `.buzz-media-${Math.random().toString(36).slice(2)}.part`);
  let descriptor: number;
  try {
    descriptor = openSync(draft, 'wx', mode);
  } catch (error) {
    throw isSystemError(error) ? Object.assign(error, { path: folder }) : error;
  }
  try {
    for await (const piece of pieces) writeFileSync(descriptor, piece);
  } catch (error) {
    closeSync(descriptor);
    rmSync(draft, { force: true });
    throw error;
  }
  const synced = promisify(fsync)(descriptor).finally(() => closeSync(descriptor));
  // Its failure is thrown below.
  synced.catch(() => undefined);
  return (use) => synced.then(() => use(draft)).finally(() => rmSync(draft, { force: true }));
}

/** Both steps of `writeDraft` at once. */
export async function withDraft<Result>(
  folder: string,
  pieces: Pieces,
  use: UseDraft<Result>,
  mode?: number,
): Promise<Result> {
  return (await writeDraft(folder, pieces, mode))(use);
}

function holdSameBytes(draft: string, path: string): boolean {
  const other = lstatSync(path);
  if (!other.isFile() || other.size !== lstatSync(draft).size) return false;
  const [ours, theirs] = [openSync(draft, 'r'), openSync(path, 'r')];
  const next = (descriptor: number): Buffer => {
    const bytes = Buffer.allocUnsafe(COMPARED_BYTES);
    return bytes.subarray(0, readSync(descriptor, bytes));
  };
  try {
    for (let offset = 0; offset < other.size; offset += COMPARED_BYTES)
      if (!next(ours).equals(next(theirs))) return false;
    return true;
  } finally {
    [ours, theirs].forEach((descriptor) => closeSync(descriptor));
  }
}

/** Gives a draft a name that no other file has. One that already holds the same bytes counts. */
export function claimName(draft: string, path: string): boolean {
  try {
    // A hard link would do both steps at once, but memory cards have none.
    closeSync(openSync(path, 'wx'));
  } catch (error) {
    if (!isSystemError(error, 'EEXIST')) throw error;
    return holdSameBytes(draft, path);
  }
  renameSync(draft, path);
  return true;
}

/** Such as `photo.jpg`, or else `photo-2.jpg`. */
export function claimFreeName(draft: string, stem: string, ext: string): string {
  for (let number = 1; ; number++) {
    const path = `${stem}${number === 1 ? '' : `-${number}`}${ext}`;
    if (claimName(draft, path)) return path;
  }
}

/** `a.tar.gz` has the extension `.tar.gz`. */
export function splitName(name: string): { stem: string; ext: string } {
  const [, stem = name, ext = ''] = /^(.+?)((?:\.tar)?\.[^.]+)$/is.exec(name) ?? [];
  return { stem, ext };
}
