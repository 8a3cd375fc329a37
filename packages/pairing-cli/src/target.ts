import { PairingError, receiveSecret } from '@buzz/pairing-client';
import type { Payload } from '@buzz/pairing-core';
import { InputError } from './errors.ts';
import { checkCreatable, createSecretFile } from './files.ts';
import { readIncoming } from './incoming.ts';
import type { Output } from './output.ts';
import { inTerminal, pairingOptions, type Terminal } from './terminal.ts';

export interface TargetFlags {
  readonly relay?: string;
  readonly out?: string;
  readonly showSecret?: boolean;
}

export async function runTarget(
  uri: string | undefined,
  { out, relay, showSecret }: TargetFlags,
  output: Output,
): Promise<void> {
  if (out === undefined && !showSecret) {
    throw new InputError(
      'Say where the secret should go, as buzz-pair cannot use the system keychain:\n' +
        '  --out PATH      saves it in a new file that only you can read\n' +
        '  --show-secret   prints it',
    );
  }
  // With no `&`, a shell has taken the rest of the URI for other commands.
  if (uri?.includes('?secret=') && !uri.includes('&')) {
    throw new InputError(
      'The URI is cut short. Put it in quotes, or leave it out and paste it when asked.',
    );
  }

  await inTerminal(output, async (terminal) => {
    if (out !== undefined) await checkCreatable(out);
    const destination = out === undefined ? 'print it' : `save it in ${out}`;
    const stakes = `You are about to accept a secret from another device, and ${destination}.`;
    await receiveSecret({
      ...pairingOptions(
        terminal,
        stakes,
        'Waiting for the secret. Approve on the other device too.',
      ),
      uri: uri ?? (await askForUri(terminal)),
      relay,
      store: (payload) => store(payload, out, output),
    });
  });
}

async function askForUri({ input, output, signal }: Terminal): Promise<string> {
  if (input.isTerminal) output.prompt('Paste the nostrpair:// URI from the other device: ');
  const uri = await input.text(signal).catch(() => {
    output.say('');
    throw new PairingError('cancelled', 'The pairing was cancelled.');
  });
  if (uri === undefined)
    throw new InputError('No pairing URI was given, as an argument or on standard input.');
  return uri;
}

async function store(payload: Payload, path: string | undefined, output: Output): Promise<void> {
  const { secret, fileContents, description, workspace } = readIncoming(payload);
  output.say(`Received ${description}.`);
  if (workspace !== undefined) output.say(`Its workspace is ${JSON.stringify(workspace)}.`);
  if (path === undefined) return output.done({ secret, workspace });
  await createSecretFile(path, fileContents);
  output.say(`Done. It is saved in ${path}.`);
  // It is stored now, whether or not anyone is left to read this.
  await output.done({ workspace }).catch(() => {});
}
