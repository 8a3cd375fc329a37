#!/usr/bin/env node
import { Command } from 'commander';
import { addOperatorCommands } from './commands/program.ts';

const SETTINGS_HELP = `
Settings are environment variables. With none, it stores in ./data and serves this machine only.
  BUZZ_MEDIA_BIND_ADDR          where to listen (127.0.0.1:3000)
  BUZZ_MEDIA_DATA_DIR           where to store (./data)
  BUZZ_MEDIA_BASE_URL           the public URL, ending in /media
  BUZZ_MEDIA_MEMBERS            the npubs or hex keys that may upload, or "anyone"
  BUZZ_REQUIRE_MEDIA_GET_AUTH   false lets anyone read where members are listed
  BUZZ_MEDIA_POLICY             which files pass: standard (the default) or buzz
  BUZZ_S3_BUCKET                store in this bucket instead
  BUZZ_MEDIA_METRICS_BIND_ADDR  where Prometheus finds /metrics (off)
All of them are in docs/settings.md.`;

const program = new Command('buzz-media-server')
  .description(
    'A Blossom server that keeps metadata out of the files it serves.\nWith no command, it serves.',
  )
  .addHelpText('after', SETTINGS_HELP)
  .helpCommand(true);
addOperatorCommands(program);
program.allowExcessArguments().action(async () => {
  const [unknown] = program.args;
  if (unknown !== undefined) program.error(`error: unknown command '${unknown}'. See --help.`);
  const { serve } = await import('./serve.ts');
  await serve((problem) => program.error(`buzz-media-server cannot start. ${problem}`));
});

await program.parseAsync();
