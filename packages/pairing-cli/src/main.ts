#!/usr/bin/env node
import { PairingError } from '@buzz/pairing-client';
import { PairingUsageError } from '@buzz/pairing-core';
import { PairingUriError } from '@buzz/pairing-qr';
import { CommanderError } from 'commander';
import { InputError } from './errors.ts';
import { Output } from './output.ts';
import { createProgram } from './program.ts';

// Read ahead of the parser, so that its own complaints come as JSON too.
const output = new Output(process.argv.includes('--json'));

// A write that matters is awaited, and fails there. Unheard, this event would skip the clean-up.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

function explain(error: unknown): [reason: string, message: string] {
  if (error instanceof PairingError) {
    const { code, message, cause } = error;
    if (code === 'peer_gone') return [code, `${message} Start again with a new code.`];
    const hasDetail = code === 'not_stored' && cause instanceof Error;
    return [code, hasDetail ? `${message} ${cause.message}` : message];
  }
  if (error instanceof PairingUriError) return ['bad_uri', error.message];
  if (error instanceof CommanderError)
    return ['bad_input', `${error.message}\nSee buzz-pair --help.`];
  // The payload is the only thing of the user's that can cause a usage error.
  if (error instanceof InputError || error instanceof PairingUsageError)
    return ['bad_input', error.message];
  return ['error', String(error)];
}

try {
  await createProgram(output).parseAsync();
} catch (error) {
  if (error instanceof CommanderError && error.code.startsWith('commander.help')) {
    process.exitCode = error.exitCode;
  } else {
    process.exitCode = 1;
    await output.failed(...explain(error));
  }
}
