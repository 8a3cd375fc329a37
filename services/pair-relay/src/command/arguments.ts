import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { SETTINGS_HELP } from './settings.ts';

const MANIFEST = new URL('../../package.json', import.meta.url);

/** Answers --help and --version, and refuses anything else. Each of those ends the process. */
export function parseArguments(): void {
  const { version } = JSON.parse(readFileSync(MANIFEST, 'utf8')) as { version: string };
  new Command('buzz-pair-relay')
    .description('A Nostr relay that only forwards NIP-AB pairing events, and stores nothing.')
    .version(version)
    .addHelpText('after', `\nSettings, from the environment:\n${SETTINGS_HELP}`)
    .showHelpAfterError()
    .parse();
}
