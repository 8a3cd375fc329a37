#!/usr/bin/env node
import { Command } from 'commander';
import { setFlagsFromString } from 'node:v8';
import { pino } from 'pino';
import { addOperatorCommands } from './commands/program.ts';
import { startServer } from './server.ts';
import { SettingError } from './settings/environment.ts';
import { readSettings } from './settings/settings.ts';

const SETTINGS_HELP = `
Settings are environment variables. With none, it stores in ./data and serves this machine only.
  BUZZ_MEDIA_BIND_ADDR          where to listen (127.0.0.1:3000)
  BUZZ_MEDIA_DATA_DIR           where to store (./data)
  BUZZ_MEDIA_BASE_URL           the public URL, ending in /media
  BUZZ_MEDIA_MEMBERS            the npubs or hex keys that may upload, or "anyone"
  BUZZ_REQUIRE_MEDIA_GET_AUTH   true lets only members read
  BUZZ_S3_BUCKET                store in this bucket instead
  BUZZ_MEDIA_METRICS_BIND_ADDR  where Prometheus finds /metrics (off)
All of them are in docs/settings.md.`;

async function serve(): Promise<void> {
  // V8 counts buffers against our small heap, and would stop all requests to collect it after each photo.
  setFlagsFromString('--heap-growing-percent=300');
  const settings = readSettings(process.env);
  const log = pino({ level: settings.logLevel, base: null });
  const server = await startServer(settings, log);

  // Under npm, Ctrl-C arrives twice, so a further signal must not cut the shutdown short.
  const signal = await new Promise((resolve) => {
    process.on('SIGINT', resolve).on('SIGTERM', resolve).on('SIGHUP', server.reload);
  });
  log.info({ signal }, 'stopping');
  await server.close();
  log.info('stopped');
  // A request that was cut off may still be waiting for the store.
  process.exit(0);
}

const program = new Command('buzz-media-server')
  .description(
    'A Blossom server that refuses photos and videos with metadata.\nWith no command, it serves.',
  )
  .addHelpText('after', SETTINGS_HELP)
  .helpCommand(true);
addOperatorCommands(program);
program.allowExcessArguments().action(() => {
  const [unknown] = program.args;
  if (unknown !== undefined) program.error(`error: unknown command '${unknown}'. See --help.`);
  return serve();
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof SettingError)) throw error;
  program.error(`buzz-media-server cannot start. ${error.message}`);
}
