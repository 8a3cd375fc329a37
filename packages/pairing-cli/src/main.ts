#!/usr/bin/env node
import { PairingError } from '@buzz/pairing-client';
import { PairingUsageError } from '@buzz/pairing-core';
import { PairingUriError } from '@buzz/pairing-qr';
import { CommanderError } from 'commander';
import { InputError } from './errors.ts';
import { Input } from './input.ts';
import { Output } from './output.ts';
import { createProgram } from './program.ts';
import type { Terminal } from './terminal.ts';

// Read ahead of the parser, so that its own complaints come as JSON too.
const output = new Output(process.argv.includes('--json'));
const interruption = new AbortController();

// A write that matters is awaited, and fails there. Unheard, this event would skip the clean-up.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

async function inTerminal(run: (terminal: Terminal) => Promise<void>): Promise<void> {
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort());
  const input = new Input();
  try {
    await run({ input, output, signal: interruption.signal });
  } finally {
    input.close();
  }
}

function explain(error: unknown): [reason: string, message: string] {
  if (error instanceof PairingError) {
    const { code, message, cause } = error;
    const hasDetail = code === 'not_stored' && cause instanceof Error;
    return [code, hasDetail ? `${message} ${cause.message}` : message];
  }
  if (interruption.signal.aborted) return ['cancelled', 'The pairing was cancelled.'];
  if (error instanceof PairingUriError) return ['bad_uri', error.message];
  if (error instanceof CommanderError)
    return ['bad_input', `${error.message}\nSee buzz-pair --help.`];
  // The payload is the only thing of the user's that can cause a usage error.
  if (error instanceof InputError || error instanceof PairingUsageError)
    return ['bad_input', error.message];
  return ['error', String(error)];
}

try {
  await createProgram(inTerminal).parseAsync();
} catch (error) {
  if (error instanceof CommanderError && error.code.startsWith('commander.help')) {
    process.exitCode = error.exitCode;
  } else {
    process.exitCode = 1;
    await output.failed(...explain(error));
  }
}
