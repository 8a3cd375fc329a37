import type { Payload } from '@buzz/pairing-core';
import {
  plainKey,
  workspacePayload,
  type EncryptedKey,
  type PlainKey,
} from '@buzz/pairing-core/keys';
import { encrypt } from 'nostr-tools/nip49';
import { generateSecretKey } from 'nostr-tools/pure';
import { InputError } from './errors.ts';
import { readPassphrase, readText, readVerbatim } from './files.ts';
import { DEFAULT_NAME, readKeychain } from './keychain.ts';
import { parseKey } from './keys.ts';

type FilePayloadType = Exclude<Payload['type'], 'nsec'>;

export interface PayloadFlags {
  readonly nsec?: string;
  readonly nsecFile?: string;
  /** `true` for the default name. */
  readonly keychain?: string | true;
  readonly passphraseFile?: string;
  readonly workspace?: string;
  readonly payloadFile?: string;
  readonly payloadType?: FilePayloadType;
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
  if (flags.keychain !== undefined) return fromKeychain(flags.keychain, flags);
  return fromKey(await givenKey(flags), flags);
}

/** The keychain holds only the text, so that other programs can use it. Its start tells its type. */
async function fromKeychain(choice: string | true, flags: PayloadFlags): Promise<Outgoing> {
  const name = choice === true ? DEFAULT_NAME : choice;
  const origin = `"${name}" in the system keychain`;
  const value = await readKeychain(name);
  if (value === undefined) throw new InputError(`There is no ${origin}.`);
  if (/^n(crypt)?sec1/.test(value)) return fromKey(parseKey(value, origin), flags);
  if ((flags.workspace ?? flags.passphraseFile) !== undefined) {
    throw new InputError(
      `${origin} is no key, so --workspace and --passphrase-file cannot use it.`,
    );
  }
  const type = (['bunker', 'connect'] as const).find((t) => value.startsWith(NIP_46_SCHEMES[t]));
  return { payload: { type: type ?? 'custom', value }, description: `the secret ${origin}` };
}

async function fromKey(
  given: PlainKey | EncryptedKey | undefined,
  flags: PayloadFlags,
): Promise<Outgoing> {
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
  if (workspace !== undefined) return workspacePayload({ url: workspaceUrl(workspace), key });
  if (passphraseFile === undefined) return { type: 'nsec', value: key.nsec };
  return { type: 'nsec', value: encrypt(key.bytes, await readPassphrase(passphraseFile)) };
}

function workspaceUrl(text: string): string {
  // Not `URL.canParse`: once Node 20 has optimised the call, it misreads letters such as ü.
  if (/^https?:\/\/\S+$/i.test(text) && URL.parse(text)) return text;
  throw new InputError(
    `--workspace is ${text}, and must be a URL such as https://team.example.com.`,
  );
}

async function fromFile(path: string, type: FilePayloadType): Promise<Outgoing> {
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
