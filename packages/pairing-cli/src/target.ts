import { receiveSecret } from '@buzz/pairing-client';
import { InputError } from './errors.ts';
import { SecretFile } from './files.ts';
import { readIncoming } from './incoming.ts';
import { pairingOptions, type Terminal } from './terminal.ts';

export interface TargetFlags {
  readonly relay?: string;
  readonly out?: string;
  readonly showSecret?: boolean;
}

export async function runTarget(
  givenUri: string | undefined,
  flags: TargetFlags,
  terminal: Terminal,
): Promise<void> {
  const { output } = terminal;
  const { out, relay } = flags;
  if (out === undefined && !flags.showSecret) {
    throw new InputError(
      'Say where the secret should go: --out PATH saves it in a new file that only you can read, ' +
        'and --show-secret prints it. buzz-pair cannot use the system keychain.',
    );
  }
  // With no `&`, a shell has taken the rest of the URI for other commands.
  if (givenUri?.includes('?') && !givenUri.includes('&')) {
    throw new InputError(
      'The URI is cut short. Put it in quotes, or leave it out and paste it when asked.',
    );
  }

  const file = out === undefined ? undefined : await SecretFile.create(out);
  try {
    const destination = file ? `save it in ${out}` : 'print it';
    const stakes = `You are about to accept a secret from another device, and ${destination}.`;
    await receiveSecret({
      ...pairingOptions(
        terminal,
        stakes,
        'Waiting for the secret. Approve on the other device too.',
      ),
      uri: givenUri ?? (await askForUri(terminal)),
      relay,
      async store(payload) {
        const { secret, fileContents, description, workspace } = readIncoming(payload);
        output.say(`Received ${description}.`);
        if (workspace !== undefined) output.say(`Its workspace is ${JSON.stringify(workspace)}.`);
        if (!file) return output.done({ secret, workspace });
        await file.write(fileContents);
        output.say(`Done. It is saved in ${out}.`);
        // It is stored now, whether or not anyone is left to read this.
        await output.done({ workspace }).catch(() => {});
      },
    });
  } finally {
    await file?.close();
  }
}

async function askForUri({ input, output, signal }: Terminal): Promise<string> {
  if (input.isTerminal) output.prompt('Paste the nostrpair:// URI from the other device: ');
  const uri = await input.text(signal);
  if (uri === undefined)
    throw new InputError('No pairing URI was given, as an argument or on standard input.');
  return uri;
}
