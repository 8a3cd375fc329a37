import type { PairingOptions } from '@buzz/pairing-client';
import { Input } from './input.ts';
import { RelaySocket } from './network.ts';
import type { Output } from './output.ts';

/** What a command has to work with. */
export interface Terminal {
  readonly input: Input;
  readonly output: Output;
  /** Fires on Ctrl-C. */
  readonly signal: AbortSignal;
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
  /** Only the device that shows the QR code knows when it expires. */
  readonly hasCountdown: boolean;
}

export interface CommonFlags {
  readonly requireCommit?: boolean;
}

const NO_COMMITMENT =
  'The other device pairs without a commitment, so someone who can see both screens could fake\n' +
  'these digits. If the other screen shows no digits, say no.';

/** What all roles pass to the client. */
export function pairingOptions(
  terminal: Terminal,
  wording: Wording,
  { requireCommit }: CommonFlags,
): PairingOptions {
  const { input, output, signal } = terminal;
  let isTroubled = false;
  return {
    WebSocket: RelaySocket,
    signal,
    requireCommit,
    onRelayError: ({ message }) => output.say(`${message} Going on without it.`),
    onStatus(status) {
      if ('problem' in status) output.say(`${status.problem.message} Still trying.`);
      else if (isTroubled) output.say('Connected again.');
      isTroubled = 'problem' in status;
    },
    async confirm(code, ended, expiresAt, isCommitted) {
      output.endPrompt();
      await output.code(code, isCommitted);
      if (!isCommitted) output.say(`\n${NO_COMMITMENT}`);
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
