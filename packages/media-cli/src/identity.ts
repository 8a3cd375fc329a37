import type { Signer } from '@buzz/blossom-auth';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { randomBytes } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { createReadStream, existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { decode, npubEncode, nsecEncode } from 'nostr-tools/nip19';
import { generateSecretKey, getEventHash } from 'nostr-tools/pure';
import { signSchnorr, xOnlyPointFromScalar } from 'tiny-secp256k1';
import { inWords, usageError } from './failure.ts';
import type { Output } from './output.ts';
import { claimName, withDraft } from './saving.ts';

const MAX_KEY_FILE_BYTES = 4096;

export interface KeyFlag {
  keyFile?: string;
}

export interface Identity {
  secretKey: Uint8Array;
  /** In hex. */
  pubkey: string;
  npub: string;
  sign: Signer;
}

function defaultKeyPath(): string {
  return join(process.env['XDG_CONFIG_HOME'] || join(homedir(), '.config'), 'buzz', 'media.key');
}

const hexOf = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');

/** libsecp256k1 is ready in half the time that nostr-tools' curve takes, and signs ten times as fast. */
const getPublicKey = (key: Uint8Array): string => hexOf(xOnlyPointFromScalar(key));

/** The libraries' own errors quote what they were given, so none is passed on. */
function identityFrom(text: string, origin: string): Identity {
  const word = text.trim().toLowerCase();
  try {
    const key = /^[\da-f]{64}$/.test(word) ? Buffer.from(word, 'hex') : decode(word).data;
    if (!(key instanceof Uint8Array)) throw new TypeError('Not a private key.');
    const pubkey = getPublicKey(key);
    const sign: Signer = (template) => {
      const id = getEventHash({ ...template, pubkey });
      const sig = hexOf(signSchnorr(Buffer.from(id, 'hex'), key, randomBytes(32)));
      return { ...template, pubkey, id, sig };
    };
    return { secretKey: key, pubkey, npub: npubEncode(pubkey), sign };
  } catch {
    throw usageError(
      `${origin} does not hold a private key. Write it as nsec1... or as 64 hex digits, and nothing else.`,
    );
  }
}

async function readKeyFile(path: string): Promise<Identity> {
  // Someone may give the key itself where its path belongs.
  const origin = `The key file ${/[\da-f]{64}/i.test(path) ? '[hidden]' : path}`;
  const bytes = await buffer(createReadStream(path, { end: MAX_KEY_FILE_BYTES })).catch(
    (error: unknown) => {
      throw usageError(`${origin} cannot be read: ${inWords(error)}.`);
    },
  );
  return identityFrom(legacyHookDecode(bytes), origin);
}

async function makeKeyFile(path: string, output: Output): Promise<void> {
  const key = generateSecretKey();
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const line = [Buffer.from(`${nsecEncode(key)}\n`)];
  if (await withDraft(dirname(path), line, (draft) => claimName(draft, path), 0o600)) {
    output.remark(
      `Made the key ${npubEncode(getPublicKey(key))} in ${path}. Keep the file: only that key can delete your uploads.`,
    );
  }
}

export async function loadIdentity(keyFile: string | undefined, output: Output): Promise<Identity> {
  if (keyFile !== undefined) return readKeyFile(keyFile);
  const fromEnvironment = process.env['BUZZ_PRIVATE_KEY'];
  if (fromEnvironment) return identityFrom(fromEnvironment, 'BUZZ_PRIVATE_KEY');

  const path = defaultKeyPath();
  if (!existsSync(path)) await makeKeyFile(path, output);
  return readKeyFile(path);
}
