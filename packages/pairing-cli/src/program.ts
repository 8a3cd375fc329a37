import { isRelayUrl } from '@buzz/pairing-qr';
import { Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_NAME } from './keychain.ts';
import { FILE_PAYLOAD_TYPES } from './outgoing.ts';
import type { Output } from './output.ts';
import { DEFAULT_RELAY, runSource, type SourceFlags } from './source.ts';
import { runTarget, type TargetFlags } from './target.ts';
import { formatTestVectors } from './test-vectors.ts';

const EXAMPLE = `
Example:
  On the device that has the key:
    buzz-pair source --nsec-file my.key --relay wss://relay.example.com
  On the new device:
    buzz-pair target
  Later, from that device to a third:
    buzz-pair source --keychain --relay wss://relay.example.com`;

function relayUrl(text: string): string {
  if (!isRelayUrl(text)) throw new InvalidArgumentError('A relay is a ws:// or wss:// URL.');
  return text;
}

function entryName(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError('A name must not be empty.');
  return text;
}

/** Mistakes are thrown, and not printed. */
export function createProgram(output: Output): Command {
  const program = new Command('buzz-pair')
    .description('Moves a Nostr key to another device, through a relay that cannot read it.')
    .option('--json', 'print one JSON object a line on standard output')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride()
    .addHelpText('after', EXAMPLE);

  program
    .command('source')
    .description('show a QR code, and send a key to the device that scans it')
    .option(
      '--relay <url>',
      `the relay to meet on; repeat it for several (default: ${DEFAULT_RELAY})`,
      (url: string, earlier?: string[]) => [...(earlier ?? []), relayUrl(url)],
    )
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
      new Option('--payload-type <type>', 'what that file holds').choices(FILE_PAYLOAD_TYPES),
    )
    .action((flags: SourceFlags) => runSource(flags, output));

  program
    .command('target')
    .description('receive a key from the device that shows the QR code, into the system keychain')
    .argument('[uri]', 'the nostrpair:// URI, in quotes (default: read from standard input)')
    .addOption(
      new Option('--name <name>', `its name in the keychain (default: "${DEFAULT_NAME}")`)
        .argParser(entryName)
        .conflicts(['out', 'showSecret']),
    )
    .addOption(
      new Option('--replace', 'overwrite a secret of that name').conflicts(['out', 'showSecret']),
    )
    .option('--out <path>', 'save the secret in this new file instead, which only you can read')
    .addOption(new Option('--show-secret', 'print the secret instead').conflicts('out'))
    .option('--passphrase-file <path>', "decrypt a NIP-49 key with this file's first line")
    .option('--relay <url>', "use this relay instead of the URI's", relayUrl)
    .action((uri: string | undefined, flags: TargetFlags) => runTarget(uri, flags, output));

  program
    .command('test-vectors')
    .description('compute the test vectors of NIP-AB')
    .action(() => console.log(formatTestVectors(program.opts()['json'] === true)));

  return program;
}
