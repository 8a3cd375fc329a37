import type { PairingOptions } from '@buzz/pairing-client';
import { WebSocket } from 'ws';
import { Input } from './input.ts';
import type { Output } from './output.ts';

/** What a command has to work with. */
export interface Terminal {
  readonly input: Input;
  readonly output: Output;
  /** Fires on Ctrl-C. */
  readonly signal: AbortSignal;
}

// By default ws would buffer 100 MB from a relay, and keep the process for 30 s after a dead one.
const SOCKET_OPTIONS = { maxPayload: 128 * 1024, closeTimeout: 1000 };

class RelaySocket extends WebSocket {
  constructor(url: string) {
    super(url, SOCKET_OPTIONS);
  }
}

/** Takes over standard input and Ctrl-C. Until then Ctrl-C just ends the process, whatever it awaits. */
export async function inTerminal<T>(
  output: Output,
  run: (terminal: Terminal) => Promise<T>,
): Promise<T> {
  const interruption = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort());
  const input = new Input(process.stdin);
  try {
    return await run({ input, output, signal: interruption.signal });
  } finally {
    input.close();
  }
}

/** What both roles pass to the client. `stakes` says what a yes authorizes. */
export function pairingOptions(
  terminal: Terminal,
  stakes: string,
  afterYes: string,
): PairingOptions {
  const { input, output, signal } = terminal;
  return {
    WebSocket: RelaySocket,
    signal,
    onRelayError: ({ message }) => output.say(`${message} Going on without it.`),
    async confirm(code, ended) {
      await output.code(code);
      output.prompt(
        `\n${stakes}\n\n    ${code}\n\nDoes your other device show this same code? [y/N] `,
      );
      let isYes = false;
      try {
        isYes = await input.isYes(ended);
      } finally {
        // Only a user's own Enter has ended the prompt's line.
        if (ended.aborted || !input.isTerminal) output.say('');
      }
      if (isYes) output.say(afterYes);
      return isYes;
    },
  };
}
