import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { MAX_PAYLOAD_BYTES } from '@buzz/pairing-core';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from './errors.ts';

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EEXIST: 'it already exists, and is never overwritten',
  EACCES: 'permission is denied',
  EISDIR: 'it is a folder',
};

function fileError(verb: 'read' | 'create', path: string, error: unknown): InputError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new InputError(`Cannot ${verb} ${path}: ${FILE_PROBLEMS[code] ?? message}.`);
}

/** As a stream, so that a pipe works and an endless file is cut short. */
async function readBytes(path: string): Promise<Buffer> {
  const bytes = await buffer(createReadStream(path, { end: MAX_PAYLOAD_BYTES })).catch(
    (error: unknown) => {
      throw fileError('read', path, error);
    },
  );
  if (bytes.length > MAX_PAYLOAD_BYTES) {
    throw new InputError(
      `${path} is larger than the ${MAX_PAYLOAD_BYTES} bytes that pairing can carry.`,
    );
  }
  return bytes;
}

/** For what a person saved, in UTF-8 or, as PowerShell does, UTF-16. */
export async function readText(path: string): Promise<string> {
  const text = legacyHookDecode(await readBytes(path));
  if (text.includes('\uFFFD')) throw new InputError(`${path} is not text in UTF-8 or UTF-16.`);
  return text;
}

/** For data that must arrive byte for byte. */
export async function readVerbatim(path: string): Promise<string> {
  const bytes = await readBytes(path);
  if (!isUtf8(bytes))
    throw new InputError(`${path} is not UTF-8 text. Encode it first, as base64 for example.`);
  return bytes.toString();
}

/** Makes a new file that only its owner can read, or leaves none. */
export async function createSecretFile(path: string, text: string): Promise<void> {
  const file = await open(path, 'wx', 0o600).catch((error: unknown) => {
    throw fileError('create', path, error);
  });
  try {
    await file.writeFile(text);
    await file.sync();
  } catch (error) {
    await rm(path, { force: true });
    throw fileError('create', path, error);
  } finally {
    await file.close();
  }
}

/** The trial file is not kept for the secret: while the user decides, anything may happen to it. */
export async function checkCreatable(path: string): Promise<void> {
  await createSecretFile(path, '');
  await rm(path);
}

export async function readPassphrase(path: string): Promise<string> {
  // Spaces can be part of a passphrase, so only the line end goes.
  const [passphrase] = (await readText(path)).split(/[\r\n]/);
  if (passphrase) return passphrase;
  throw new InputError(`The first line of ${path} is empty, and must be the passphrase.`);
}
