// Each command's own code is loaded when it runs, so that --help answers at once.
import { isRelayUrl } from '@buzz/pairing-qr';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { Output } from '../output.ts';
import type { RequestFlags, TargetFlags } from './receiving.ts';
import type { SendFlags, SourceFlags } from './sending.ts';

/** The build puts the package's here. */
declare const VERSION: string;

const DEFAULT_RELAYS = ['ws://127.0.0.1:5000'];

const EXAMPLE = `
Examples:
  The device that has the key shows the code:
    buzz-pair source --nsec-file my.key --relay wss://relay.example.com
    buzz-pair target                         (on the new device)
  The new device shows the code:
    buzz-pair request --relay wss://relay.example.com
    buzz-pair send --nsec-file my.key        (on the device that has the key)`;

function relayUrl(text: string): string {
  if (!isRelayUrl(text)) throw new InvalidArgumentError('A relay is a ws:// or wss:// URL.');
  return text;
}

function entryName(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError('A name must not be empty.');
  return text;
}

function showsCode(command: Command): Command {
  return command.addOption(
    new Option('--relay <url>', 'the relay to meet on; repeat it for several')
      .default(DEFAULT_RELAYS, DEFAULT_RELAYS.join())
      .argParser((url, earlier: string[]) => [
        ...(earlier === DEFAULT_RELAYS ? [] : earlier),
        relayUrl(url),
      ]),
  );
}

function takesCode(command: Command): Command {
  return command
    .argument('[uri]', 'the nostrpair:// URI, in quotes (default: read from standard input)')
    .option('--relay <url>', "use this relay instead of the URI's", relayUrl);
}

function sendsSecret(command: Command): Command {
  return command
    .option(
      '--nsec-file <path>',
      'the key to send, as nsec, ncryptsec or hex (default: a throwaway key)',
    )
    .addOption(
      new Option(
        '--nsec <nsec>',
        'the key itself; other users of this machine can see it, so prefer --nsec-file',
      ).conflicts('nsecFile'),
    )
    .addOption(
      new Option('--keychain [name]', 'send what `target` saved in the system keychain')
        .argParser(entryName)
        .conflicts(['nsec', 'nsecFile', 'payloadFile']),
    )
    .option(
      '--workspace <url>',
      "send the key with this community's URL, as buzz's phone app needs",
    )
    .addOption(
      new Option(
        '--passphrase-file <path>',
        "encrypt the key (NIP-49) with this file's first line",
      ).conflicts('workspace'),
    )
    .addOption(
      new Option('--payload-file <path>', 'send this file instead of a key').conflicts([
        'nsec',
        'nsecFile',
        'workspace',
        'passphraseFile',
      ]),
    )
    .addOption(
      new Option('--payload-type <type>', 'what that file holds').choices([
        'bunker',
        'connect',
        'custom',
      ]),
    );
}

function storesSecret(command: Command): Command {
  return command
    .addOption(
      new Option('--name <name>', 'its name in the keychain (default: "default")')
        .argParser(entryName)
        .conflicts(['out', 'showSecret']),
    )
    .addOption(
      new Option('--replace', 'overwrite a secret of that name').conflicts(['out', 'showSecret']),
    )
    .option('--out <path>', 'save the secret in this new file instead, which only you can read')
    .addOption(new Option('--show-secret', 'print the secret instead').conflicts('out'))
    .option('--passphrase-file <path>', "decrypt a NIP-49 key with this file's first line");
}

/** Mistakes are thrown, and not printed. */
export function createProgram(output: Output): Command {
  const program = new Command('buzz-pair')
    .description('Moves a Nostr key to another device, through a relay that cannot read it.')
    .version(VERSION)
    .option('--json', 'print one JSON object a line on standard output')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride()
    .addHelpText('after', EXAMPLE);

  const pairing = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .option('--require-commit', 'refuse a device that pairs without a commitment');

  sendsSecret(
    showsCode(pairing('source', 'show a QR code, and send a key to the device that scans it')),
  ).action(async (flags: SourceFlags) => (await import('./sending.ts')).runSource(flags, output));

  storesSecret(
    takesCode(
      pairing(
        'target',
        'receive a key from the device that shows the QR code, into the system keychain',
      ),
    ),
  ).action(async (uri: string | undefined, flags: TargetFlags) =>
    (await import('./receiving.ts')).runTarget(uri, flags, output),
  );

  storesSecret(
    showsCode(
      pairing(
        'request',
        'show a QR code that asks for a key, and receive it into the system keychain',
      ),
    ),
  ).action(async (flags: RequestFlags) =>
    (await import('./receiving.ts')).runRequest(flags, output),
  );

  sendsSecret(
    takesCode(pairing('send', 'send a key to the device whose QR code asks for one')),
  ).action(async (uri: string | undefined, flags: SendFlags) =>
    (await import('./sending.ts')).runSend(uri, flags, output),
  );

  program
    .command('test-vectors')
    .description('compute the test vectors of NIP-AB')
    .option('--commit', 'those of a pairing with a commitment')
    .action(async ({ commit = false }: { commit?: boolean }) => {
      const { formatTestVectors } = await import('./test-vectors.ts');
      console.log(formatTestVectors({ commit, isJson: program.opts()['json'] === true }));
    });

  return program;
}
