#!/usr/bin/env node
import { Command } from 'commander';
import { pino } from 'pino';
import { startRelay } from './server.ts';
import { readSettings, SETTINGS_HELP, StartupError } from './settings.ts';

new Command('buzz-pair-relay')
  .description('A Nostr relay that only forwards NIP-AB pairing events, and stores nothing.')
  .addHelpText('after', `\nSettings, from the environment:\n${SETTINGS_HELP}`)
  .showHelpAfterError()
  .parse();

const log = pino({ base: { name: 'pair-relay' } });

// The handlers stay, since Ctrl-C under a launcher brings one signal from each.
const signalled = new Promise<NodeJS.Signals>((resolve) => {
  process.on('SIGINT', resolve).on('SIGTERM', resolve);
});

try {
  const settings = readSettings(process.env);
  const relay = await startRelay(settings, log);
  log.info({ url: relay.url, ...settings.limits }, 'listening');
  const signal = await signalled;
  await relay.stop();
  log.info({ signal }, 'stopped');
} catch (error) {
  if (!(error instanceof StartupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
