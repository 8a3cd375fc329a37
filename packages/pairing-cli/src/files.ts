import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { open, rm, type FileHandle } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { MAX_PAYLOAD_BYTES } from '@buzz/pairing-core';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { fileError, InputError } from './errors.ts';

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

/** A new file that only its owner can read. It is created early, so that a bad path fails early. */
export class SecretFile {
  readonly path: string;
  readonly #handle: FileHandle;
  #isWritten = false;

  private constructor(path: string, handle: FileHandle) {
    this.path = path;
    this.#handle = handle;
  }

  static async create(path: string): Promise<SecretFile> {
    try {
      return new SecretFile(path, await open(path, 'wx', 0o600));
    } catch (error) {
      throw fileError('create', path, error);
    }
  }

  async write(text: string): Promise<void> {
    await this.#handle.writeFile(text);
    await this.#handle.sync();
    this.#isWritten = true;
  }

  /** Removes the file, unless the secret is in it. */
  async close(): Promise<void> {
    await this.#handle.close();
    if (!this.#isWritten) await rm(this.path, { force: true });
  }
}
