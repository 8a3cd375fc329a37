import { PairingError, receiveSecret } from '@buzz/pairing-client';
import { openDestination, type DestinationFlags } from './destinations.ts';
import { InputError } from './errors.ts';
import { readIncoming } from './incoming.ts';
import type { Output } from './output.ts';
import { readPassphrase } from './passphrase.ts';
import { inTerminal, pairingOptions, type Terminal } from './terminal.ts';

export interface TargetFlags extends DestinationFlags {
  readonly relay?: string;
  readonly passphraseFile?: string;
}

export async function runTarget(
  uri: string | undefined,
  flags: TargetFlags,
  output: Output,
): Promise<void> {
  // With no `&`, a shell has taken the rest of the URI for other commands.
  if (uri?.includes('?secret=') && !uri.includes('&')) {
    throw new InputError(
      'The URI is cut short. Put it in quotes, or leave it out and paste it when asked.',
    );
  }

  const { relay, passphraseFile } = flags;
  const passphrase =
    passphraseFile === undefined ? undefined : await readPassphrase(passphraseFile);
  // Before Ctrl-C is taken over, since a keychain's own prompt cannot be cancelled from here.
  const destination = await openDestination(flags, output);
  const wording = {
    stakes: `You are about to accept a secret from another device, and ${destination.action}.`,
    afterYes: 'Waiting for the secret. Approve on the other device too.',
    hasCountdown: false,
  };

  await inTerminal(output, async (terminal) => {
    const options = pairingOptions(terminal, wording);
    let isStored = false;
    await receiveSecret({
      ...options,
      uri: uri ?? (await askForUri(terminal)),
      relay,
      onStatus(status) {
        if (!isStored) options.onStatus?.(status);
        else if ('problem' in status)
          output.say('The other device may not hear that it arrived. It is stored all the same.');
      },
      async store(payload) {
        const incoming = readIncoming(payload, passphrase);
        const { description, workspace, wasDecrypted } = incoming;
        output.say(`Received ${description}.`);
        if (workspace !== undefined) output.say(`Its workspace is ${JSON.stringify(workspace)}.`);
        if (passphrase && !wasDecrypted)
          output.say(
            'The passphrase was not used: here it only opens a key that arrives encrypted.',
          );
        await destination.store(incoming);
        isStored = true;
      },
    });
  });
}

async function askForUri({ input, output, signal }: Terminal): Promise<string> {
  if (input.isTerminal) output.prompt('Paste the nostrpair:// URI from the other device: ');
  const uri = await input.text(signal).catch(() => {
    throw new PairingError('cancelled', 'The pairing was cancelled.');
  });
  if (uri === undefined)
    throw new InputError('No pairing URI was given, as an argument or on standard input.');
  output.endPrompt(true);
  return uri;
}
