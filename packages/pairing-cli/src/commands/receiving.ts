import {
  receiveSecret,
  requestSecret,
  type PairingOptions,
  type ReceiveOptions,
} from '@buzz/pairing-client';
import { openDestination, type DestinationFlags } from '../destinations.ts';
import { readPassphrase } from '../files.ts';
import { readIncoming } from '../incoming.ts';
import type { Output } from '../output.ts';
import { inTerminal, pairingOptions, type CommonFlags, type Terminal } from '../terminal.ts';
import { scanned, showing, type ScanningFlags, type ShowingFlags } from './meeting.ts';

interface StoringFlags extends DestinationFlags, CommonFlags {
  readonly passphraseFile?: string;
}

export type TargetFlags = StoringFlags & ScanningFlags;
export type RequestFlags = StoringFlags & ShowingFlags;

export function runTarget(
  given: string | undefined,
  flags: TargetFlags,
  output: Output,
): Promise<void> {
  return receive(flags, output, { hasCountdown: false }, async (options, terminal) =>
    receiveSecret({ ...options, uri: await scanned(given, terminal), relay: flags.relay }),
  );
}

export function runRequest(flags: RequestFlags, output: Output): Promise<void> {
  return receive(flags, output, { hasCountdown: true }, (options) =>
    requestSecret({ ...options, ...showing(flags, output, 'send') }),
  );
}

async function receive(
  flags: StoringFlags,
  output: Output,
  { hasCountdown }: { hasCountdown: boolean },
  pair: (
    options: PairingOptions & Pick<ReceiveOptions, 'store'>,
    terminal: Terminal,
  ) => Promise<void>,
): Promise<void> {
  const { passphraseFile } = flags;
  const passphrase =
    passphraseFile === undefined ? undefined : await readPassphrase(passphraseFile);
  // Before Ctrl-C is taken over, since a keychain's own prompt cannot be cancelled from here.
  const destination = await openDestination(flags, output);
  const wording = {
    stakes: `You are about to accept a secret from another device, and ${destination.action}.`,
    afterYes: 'Waiting for the secret. Approve on the other device too.',
    hasCountdown,
  };

  let isStored = false;
  const store: ReceiveOptions['store'] = async (payload) => {
    const incoming = readIncoming(payload, passphrase);
    const { description, workspace, wasDecrypted } = incoming;
    output.say(`Received ${description}.`);
    if (workspace !== undefined) output.say(`Its workspace is ${JSON.stringify(workspace)}.`);
    if (passphrase && !wasDecrypted)
      output.say('The passphrase was not used: here it only opens a key that arrives encrypted.');
    await destination.store(incoming);
    isStored = true;
  };

  await inTerminal(output, (terminal) => {
    const options = pairingOptions(terminal, wording, flags);
    const onStatus: PairingOptions['onStatus'] = (status) => {
      if (!isStored) options.onStatus?.(status);
      else if ('problem' in status)
        output.say('The other device may not hear that it arrived. It is stored all the same.');
    };
    return pair({ ...options, onStatus, store }, terminal);
  });
}
