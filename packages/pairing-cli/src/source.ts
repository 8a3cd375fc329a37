import { sendSecret } from '@buzz/pairing-client';
import { prepareOutgoing, type PayloadFlags } from './outgoing.ts';
import type { Output } from './output.ts';
import { inTerminal, pairingOptions } from './terminal.ts';

export const DEFAULT_RELAY = 'ws://127.0.0.1:5000';

const LOOPBACK_HOST = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/;

export interface SourceFlags extends PayloadFlags {
  readonly relay?: string[];
}

export async function runSource(flags: SourceFlags, output: Output): Promise<void> {
  const relays = flags.relay ?? [DEFAULT_RELAY];
  const { payload, description } = await prepareOutgoing(flags);

  if ((flags.nsec ?? flags.nsecFile ?? flags.keychain ?? flags.payloadFile) === undefined) {
    output.say(
      'No key was given, so this sends a throwaway one. For your own, use --nsec-file or --keychain.',
    );
  }
  if (!flags.relay)
    output.say(`Using the local relay, ${DEFAULT_RELAY}, which buzz-pair-relay starts.`);
  if (relays.every((relay) => LOOPBACK_HOST.test(new URL(relay).hostname))) {
    output.say('Another device cannot reach a loopback address. To pair with one, use --relay.');
  }

  const wording = {
    stakes: `A device has answered. You are about to give it ${description}.`,
    afterYes: 'Sending. Approve on the other device too.',
    hasCountdown: true,
  };
  const result = await inTerminal(output, (terminal) =>
    sendSecret({
      ...pairingOptions(terminal, wording),
      relays,
      payload,
      async showUri(uri, expiresAt) {
        await output.uri(uri);
        output.say(
          '\nScan this on the other device, or paste the URI into `buzz-pair target` there.\n' +
            'Show it to nobody else. It expires in two minutes.',
        );
        output.prompt('Waiting for the other device. ', expiresAt);
      },
    }),
  );

  if (result === 'stored') {
    output.say('Done. The other device has stored it.');
    await output.done();
  } else {
    output.say('Sent, but not confirmed. Check the other device.');
    await output.done({ confirmed: false });
  }
}
