import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { lstat, open, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isSystemError } from './failure.ts';
import { sha256Of } from './source.ts';

/** A whole file on the disk that has no name of its own yet. */
export interface Draft {
  path: string;
  sha256: string;
}

/** Writes beside the destination first, so that a failure or a crash leaves no half of a file under its name. */
export async function withDraft<Result>(
  folder: string,
  pieces: AsyncIterable<Uint8Array>,
  use: (draft: Draft) => Promise<Result>,
  mode = 0o666,
): Promise<Result> {
  const path = join(folder, `.buzz-media-${randomUUID()}.part`);
  const file = await open(path, 'wx', mode).catch((error: unknown) => {
    throw isSystemError(error) ? Object.assign(error, { path: folder }) : error;
  });
  async function* written(): AsyncGenerator<Uint8Array> {
    for await (const piece of pieces) {
      await file.appendFile(piece);
      yield piece;
    }
    await file.sync();
  }
  try {
    return await use({ path, sha256: await sha256Of(written()).finally(() => file.close()) });
  } finally {
    await rm(path, { force: true });
  }
}

/** Gives a draft a name that no other file has. One that already holds the same bytes counts. */
export async function claimName(draft: Draft, path: string): Promise<boolean> {
  try {
    // A hard link would do both steps at once, but memory cards have none.
    await writeFile(path, '', { flag: 'wx' });
  } catch (error) {
    if (!isSystemError(error, 'EEXIST')) throw error;
    return (
      (await lstat(path)).isFile() && (await sha256Of(createReadStream(path))) === draft.sha256
    );
  }
  await rename(draft.path, path);
  return true;
}

/** Such as `photo.jpg`, or else `photo-2.jpg`. */
export async function claimFreeName(draft: Draft, stem: string, ext: string): Promise<string> {
  for (let number = 1; ; number++) {
    const path = `${stem}${number === 1 ? '' : `-${number}`}${ext}`;
    if (await claimName(draft, path)) return path;
  }
}
