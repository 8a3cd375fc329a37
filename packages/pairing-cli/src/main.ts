#!/usr/bin/env node
import { CommanderError } from 'commander';
import { createProgram } from './commands/program.ts';
import { Output } from './output.ts';

// Read ahead of the parser, so that its own complaints come as JSON too.
const output = new Output(process.argv.includes('--json'));

// A write that matters is awaited, and fails there. Unheard, this event would skip the clean-up.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await createProgram(output).parseAsync();
} catch (error) {
  process.exitCode = 1;
  if (!(error instanceof CommanderError)) {
    const { explain } = await import('./errors.ts');
    await output.failed(...explain(error));
  } else if (/^commander\.(help|version)/.test(error.code)) {
    process.exitCode = error.exitCode;
  } else {
    await output.failed('bad_input', `${error.message}\nSee buzz-pair --help.`);
  }
}
