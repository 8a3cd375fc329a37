// How the two devices find each other: one shows a code, and the other is given it.
import { PairingError, type SendOptions } from '@buzz/pairing-client';
import { renderTerminal } from '@buzz/pairing-qr/render';
import { InputError } from '../errors.ts';
import { isLoopback } from '../network.ts';
import type { Output } from '../output.ts';
import type { CommonFlags, Terminal } from '../terminal.ts';

export interface ShowingFlags extends CommonFlags {
  readonly relay: readonly string[];
}

export interface ScanningFlags extends CommonFlags {
  readonly relay?: string;
}

/** `counterpart` is the command that takes this code. */
export function showing(
  flags: ShowingFlags,
  output: Output,
  counterpart: 'target' | 'send',
): Pick<SendOptions, 'relays' | 'showUri'> {
  const relays = flags.relay;
  if (relays.every(isLoopback)) {
    output.say(
      `Using the local relay, ${relays.join(' and ')}, which buzz-pair-relay starts.\n` +
        'Another device cannot reach a loopback address. To pair with one, use --relay.',
    );
  }
  return {
    relays,
    async showUri(uri, expiresAt) {
      await output.uri(uri, renderTerminal(uri));
      output.say(
        `\nScan this on the other device, or paste the URI into \`buzz-pair ${counterpart}\` there.\n` +
          'Show it to nobody else. It expires in two minutes.',
      );
      output.prompt('Waiting for the other device. ', expiresAt);
    },
  };
}

/** The URI from the arguments, or else from standard input. */
export async function scanned(
  given: string | undefined,
  { input, output, signal }: Terminal,
): Promise<string> {
  // With no `&`, a shell has taken the rest of the URI for other commands.
  if (given?.includes('?secret=') && !given.includes('&')) {
    throw new InputError(
      'The URI is cut short. Put it in quotes, or leave it out and paste it when asked.',
    );
  }
  if (given !== undefined) return given;
  if (input.isTerminal) output.prompt('Paste the nostrpair:// URI from the other device: ');
  const uri = await input.text(signal).catch(() => {
    throw new PairingError('cancelled', 'The pairing was cancelled.');
  });
  if (uri === undefined)
    throw new InputError('No pairing URI was given, as an argument or on standard input.');
  output.endPrompt(true);
  return uri;
}
