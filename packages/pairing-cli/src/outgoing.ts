import type { Payload } from '@buzz/pairing-core';
import { encrypt } from 'nostr-tools/nip49';
import { generateSecretKey } from 'nostr-tools/pure';
import { InputError } from './errors.ts';
import { readText, readVerbatim } from './files.ts';
import { parseKey, plainKey, type EncryptedKey, type PlainKey } from './keys.ts';
import { workspacePayload } from './workspace.ts';

export const FILE_PAYLOAD_TYPES = ['bunker', 'connect', 'custom'] as const;

export interface PayloadFlags {
  readonly nsec?: string;
  readonly nsecFile?: string;
  readonly passphraseFile?: string;
  readonly workspace?: string;
  readonly payloadFile?: string;
  readonly payloadType?: (typeof FILE_PAYLOAD_TYPES)[number];
}

export interface Outgoing {
  readonly payload: Payload;
  /** What is sent, in words that give nothing away. */
  readonly description: string;
}

const NIP_46_SCHEMES = { bunker: 'bunker://', connect: 'nostrconnect://' };

export async function prepareOutgoing(flags: PayloadFlags): Promise<Outgoing> {
  if (flags.payloadFile !== undefined && flags.payloadType !== undefined) {
    return fromFile(flags.payloadFile, flags.payloadType);
  }
  if (flags.payloadFile !== undefined || flags.payloadType !== undefined) {
    throw new InputError('--payload-file and --payload-type go together.');
  }
  const given = await givenKey(flags);
  if (given && 'ncryptsec' in given) {
    if (flags.workspace !== undefined || flags.passphraseFile !== undefined) {
      throw new InputError(
        'This key is already encrypted, so --workspace and --passphrase-file cannot use it.',
      );
    }
    return {
      payload: { type: 'nsec', value: given.ncryptsec },
      description: 'your encrypted Nostr secret key',
    };
  }
  const key = given ?? plainKey(generateSecretKey());
  const description = `${given ? 'your Nostr secret key' : 'a throwaway key'} (${key.npub})`;
  return { payload: await keyPayload(key, flags), description };
}

async function givenKey({
  nsec,
  nsecFile,
}: PayloadFlags): Promise<PlainKey | EncryptedKey | undefined> {
  if (nsecFile !== undefined) return parseKey(await readText(nsecFile), nsecFile);
  return nsec === undefined ? undefined : parseKey(nsec, '--nsec');
}

async function keyPayload(
  key: PlainKey,
  { workspace, passphraseFile }: PayloadFlags,
): Promise<Payload> {
  if (workspace !== undefined) return workspacePayload(workspace, key);
  if (passphraseFile === undefined) return { type: 'nsec', value: key.nsec };
  // Spaces can be part of a passphrase, so only the line end goes.
  const [passphrase] = (await readText(passphraseFile)).split(/[\r\n]/);
  if (!passphrase)
    throw new InputError(
      `The first line of ${passphraseFile} is empty, and must be the passphrase.`,
    );
  return { type: 'nsec', value: encrypt(key.bytes, passphrase) };
}

async function fromFile(
  path: string,
  type: (typeof FILE_PAYLOAD_TYPES)[number],
): Promise<Outgoing> {
  if (type === 'custom') {
    return {
      payload: { type, value: await readVerbatim(path) },
      description: `the contents of ${path}`,
    };
  }
  const value = (await readText(path)).trim();
  if (!value.startsWith(NIP_46_SCHEMES[type]) || /[\r\n]/.test(value)) {
    throw new InputError(`${path} must hold one URI that starts with ${NIP_46_SCHEMES[type]}.`);
  }
  return { payload: { type, value }, description: `the remote signing session in ${path}` };
}
