#!/usr/bin/env node
import { Command } from 'commander';
import { SETTINGS_HELP } from './command/settings.ts';

/** The build puts the package's here. */
declare const VERSION: string;

// It answers --help and --version, and refuses anything else. Each of those ends the process.
new Command('buzz-pair-relay')
  .description('A Nostr relay that only forwards NIP-AB pairing events, and stores nothing.')
  .version(VERSION)
  .addHelpText('after', `\nSettings, from the environment:\n${SETTINGS_HELP}`)
  .showHelpAfterError()
  .parse();

await (await import('./command/serve.ts')).serve();
