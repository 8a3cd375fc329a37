// Plain descriptors cost a third of what file handles do, and an upload opens a dozen files and folders.
import fs from 'node:fs';
import { promisify } from 'node:util';

const open = promisify(fs.open);
const read = promisify(fs.read);
const write = promisify(fs.write);

export const openToRead = (path: string): Promise<number> => open(path, 'r');

export const stat: (path: string) => Promise<fs.Stats> = promisify(fs.stat);

export const create = (path: string, flags: 'w' | 'wx+'): Promise<number> =>
  open(path, flags, 0o600);

export async function writeAt(
  descriptor: number,
  offset: number,
  bytes: Uint8Array,
): Promise<void> {
  for (let done = 0; done < bytes.length;)
    done += (await write(descriptor, bytes, done, bytes.length - done, offset + done)).bytesWritten;
}

export async function readAt(
  descriptor: number,
  offset: number,
  length: number,
): Promise<Uint8Array> {
  const { bytesRead, buffer } = await read(
    descriptor,
    Buffer.allocUnsafe(length),
    0,
    length,
    offset,
  );
  if (bytesRead < length) throw new Error('The temporary file is shorter than what was written.');
  return buffer;
}

export const rename: (from: string, to: string) => Promise<void> = promisify(fs.rename);

export const close: (descriptor: number) => Promise<void> = promisify(fs.close);

export const sync = (descriptor: number): Promise<void> =>
  new Promise((resolve, reject) =>
    fs.fsync(descriptor, (error) => (error ? reject(error) : resolve())),
  );

/** Closing what is synced waits for nothing, so it is not worth a trip to the thread pool. */
export function syncAndClose(descriptor: number): Promise<void> {
  return sync(descriptor).finally(() => fs.closeSync(descriptor));
}
