import { InputError } from './errors.ts';
import { checkCreatable, createSecretFile } from './files.ts';
import type { Incoming } from './incoming.ts';
import { checkKeychainWritable, DEFAULT_NAME, readKeychain, writeKeychain } from './keychain.ts';
import type { Output } from './output.ts';

export interface DestinationFlags {
  readonly out?: string;
  readonly showSecret?: boolean;
  readonly name?: string;
  readonly replace?: boolean;
}

export interface Destination {
  /** Completes the sentence "You are about to accept a secret, and ...". */
  readonly action: string;
  store(incoming: Incoming): Promise<void>;
}

/** Tries the destination first, so that a bad one is not found after the codes were compared. */
export async function openDestination(
  flags: DestinationFlags,
  output: Output,
): Promise<Destination> {
  if (flags.showSecret) {
    return {
      action: 'print it',
      store: ({ secret, workspace }) => output.done({ secret, workspace }),
    };
  }
  const {
    place,
    save,
    note = '',
  } = await (flags.out === undefined ? keychain(flags) : file(flags.out));
  return {
    action: `save it in ${place}${note}`,
    async store(incoming) {
      await save(incoming);
      output.say(`Done. It is saved in ${place}.`);
      // It is stored now, whether or not anyone is left to read this.
      await output.done({ workspace: incoming.workspace }).catch(() => {});
    },
  };
}

interface Storage {
  readonly place: string;
  readonly note?: string;
  readonly save: (incoming: Incoming) => Promise<void>;
}

async function file(path: string): Promise<Storage> {
  await checkCreatable(path);
  return { place: path, save: ({ fileContents }) => createSecretFile(path, fileContents) };
}

async function keychain({ name = DEFAULT_NAME, replace }: DestinationFlags): Promise<Storage> {
  const earlier = await checkKeychainWritable()
    .then(() => readKeychain(name))
    .catch(({ message }: InputError) => {
      throw new InputError(
        `${message} Or say where else the secret should go:\n` +
          '  --out PATH      saves it in a new file that only you can read\n' +
          '  --show-secret   prints it',
      );
    });
  if (earlier !== undefined && !replace) {
    throw new InputError(
      `The system keychain already holds a secret named "${name}".\n` +
        '  --name NAME   keeps it, and saves the new one under another name\n' +
        '  --replace     overwrites it, for good',
    );
  }
  return {
    place: `the system keychain as "${name}"`,
    note: earlier === undefined ? '' : ', REPLACING the secret that has that name',
    async save({ secret }) {
      if ((await readKeychain(name)) !== earlier) {
        throw new InputError(`Something else has saved "${name}" meanwhile, and that is kept.`);
      }
      await writeKeychain(name, secret);
    },
  };
}
