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
    output.endPrompt();
    input.close();
  }
}

export interface Wording {
  /** What a yes authorizes. */
  readonly stakes: string;
  readonly afterYes: string;
  /** Only the source knows when its code expires. */
  readonly hasCountdown: boolean;
}

/** What both roles pass to the client. */
export function pairingOptions(terminal: Terminal, wording: Wording): PairingOptions {
  const { input, output, signal } = terminal;
  let isTroubled = false;
  return {
    WebSocket: RelaySocket,
    signal,
    onRelayError: ({ message }) => output.say(`${message} Going on without it.`),
    onStatus(status) {
      if ('problem' in status) output.say(`${status.problem.message} Still trying.`);
      else if (isTroubled) output.say('Connected again.');
      isTroubled = 'problem' in status;
    },
    async confirm(code, ended, expiresAt) {
      output.endPrompt();
      await output.code(code);
      output.say(`\n${wording.stakes}\n\n    ${code}\n`);
      output.prompt(
        'Does your other device show this same code? [y/N] ',
        wording.hasCountdown ? expiresAt : undefined,
      );
      const isYes = await input
        .isYes(ended)
        .finally(() => output.endPrompt(input.isTerminal && !ended.aborted));
      if (isYes) output.say(wording.afterYes);
      return isYes;
    },
  };
}
