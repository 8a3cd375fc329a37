import { replyWithSecret, sendSecret, type SendResult } from '@buzz/pairing-client';
import { parsePairingUri } from '@buzz/pairing-qr';
import { InputError } from '../errors.ts';
import { fetchRelayInformation as fetch, isLoopback } from '../network.ts';
import { prepareOutgoing, type Outgoing, type PayloadFlags } from '../outgoing.ts';
import type { Output } from '../output.ts';
import { inTerminal, pairingOptions } from '../terminal.ts';
import { scanned, showing, type ScanningFlags, type ShowingFlags } from './meeting.ts';

export type SourceFlags = PayloadFlags & ShowingFlags;
export type SendFlags = PayloadFlags & ScanningFlags;

export async function runSource(flags: SourceFlags, output: Output): Promise<void> {
  const { payload, description } = await prepare(flags, output);
  checkWorkspace(flags, flags.relay, output);
  const wording = {
    stakes: `A device has answered. You are about to give it ${description}.`,
    afterYes: 'Sending. Approve on the other device too.',
    hasCountdown: true,
  };
  const result = await inTerminal(output, (terminal) =>
    sendSecret({
      ...pairingOptions(terminal, wording, flags),
      ...showing(flags, output, 'target'),
      payload,
      fetch,
    }),
  );
  await report(result, output);
}

export async function runSend(
  given: string | undefined,
  flags: SendFlags,
  output: Output,
): Promise<void> {
  const { payload, description } = await prepare(flags, output);
  const wording = {
    stakes:
      `You are about to send ${description}.\n` +
      'It will leave this device, and whoever made the code will have it for good. Anyone can make\n' +
      'such a code: say yes only if the other device is your own, and is in front of you.',
    afterYes: 'It is sent as soon as you approve on the other device too.',
    hasCountdown: false,
  };
  const { relay } = flags;
  const result = await inTerminal(output, async (terminal) => {
    const uri = await scanned(given, terminal);
    checkWorkspace(flags, relay ? [relay] : parsePairingUri(uri).relays, output);
    return replyWithSecret({
      ...pairingOptions(terminal, wording, flags),
      uri,
      relay,
      payload,
      fetch,
    });
  });
  await report(result, output);
}

async function prepare(flags: PayloadFlags, output: Output): Promise<Outgoing> {
  const outgoing = await prepareOutgoing(flags);
  if ((flags.nsec ?? flags.nsecFile ?? flags.keychain ?? flags.payloadFile) === undefined) {
    output.say(
      'No key was given, so this sends a throwaway one. For your own, use --nsec-file or --keychain.',
    );
  }
  return outgoing;
}

/** Only a device that reaches a loopback relay is sure to reach a loopback workspace. */
function checkWorkspace(
  { workspace }: PayloadFlags,
  relays: readonly string[],
  output: Output,
): void {
  if (workspace === undefined || !isLoopback(workspace)) return;
  const problem =
    `--workspace is ${workspace}, a loopback address, which a phone cannot reach. ` +
    'Give the address by which other devices know this community.';
  if (!relays.every(isLoopback)) throw new InputError(problem);
  output.say(problem);
}

async function report(result: SendResult, output: Output): Promise<void> {
  if (result === 'stored') {
    output.say('Done. The other device has stored it.');
    await output.done();
  } else {
    output.say('Sent, but not confirmed. Check the other device.');
    await output.done({ confirmed: false });
  }
}
