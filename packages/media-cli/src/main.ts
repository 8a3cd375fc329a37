#!/usr/bin/env node
import { CommanderError } from 'commander';
import { asFailure, inWords, isSystemError } from './failure.ts';
import { Output } from './output.ts';
import { createProgram } from './commands/program.ts';

const INTERRUPTED = 130;
let hasLostOutput = false;

// Read ahead of the parser, so that its own complaints come as JSON too.
const output = new Output(process.argv.includes('--json'));

// Stopping by signal lets half-written files be removed. A second Ctrl-C stops at once.
const interruption = new AbortController();
const interrupt = (): void => interruption.abort();
process.once('SIGINT', interrupt).once('SIGTERM', interrupt).once('SIGHUP', interrupt);
process.stderr.on('error', interrupt);
process.stdout.on('error', (error) => {
  // A reader such as `head` may leave when it likes, but a full disk has lost a result.
  if (!interruption.signal.aborted && !isSystemError(error, 'EPIPE')) {
    output.remark(`buzz-media: Cannot write to standard output: ${inWords(error)}.`);
    output.exitWith('local');
    hasLostOutput = true;
  }
  interrupt();
});

function report(error: unknown): void {
  if (interruption.signal.aborted) {
    if (!hasLostOutput) process.exitCode = INTERRUPTED;
  } else if (!(error instanceof CommanderError)) {
    output.failure({}, asFailure(error));
  } else if (error.code === 'commander.help') {
    output.exitWith('usage');
  } else {
    output.misuse([...error.message.split('\n'), 'See buzz-media --help.']);
  }
}

// Not awaited: the bundle's other chunks import this one, and would wait for it for ever.
void createProgram({ output, signal: interruption.signal })
  .parseAsync()
  .catch(report)
  .finally(() => output.eraseProgress());
