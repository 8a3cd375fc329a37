import {
  spawn,
  type ChildProcessWithoutNullStreams,
  type SpawnOptionsWithoutStdio,
} from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';

/** A child process whose output is kept, so that a test can wait for a line and inspect the rest. */
export class TestProcess {
  readonly child: ChildProcessWithoutNullStreams;
  /** The exit code, or null after a signal. */
  readonly exited: Promise<number | null>;
  stdout = '';
  stderr = '';
  readonly #changes = new EventEmitter();
  #hasEnded = false;

  /** The child sees only PATH and the variables that are passed. */
  constructor(command: string, args: readonly string[], options: SpawnOptionsWithoutStdio = {}) {
    this.child = spawn(command, args, {
      ...options,
      env: { PATH: process.env['PATH'], AWS_EC2_METADATA_DISABLED: 'true', ...options.env },
    });
    for (const stream of ['stdout', 'stderr'] as const) {
      this.child[stream].setEncoding('utf8').on('data', (text: string) => {
        this[stream] += text;
        this.#changes.emit('change');
      });
    }
    this.exited = once(this.child, 'close').then(() => {
      this.#hasEnded = true;
      this.#changes.emit('change');
      return this.child.exitCode;
    });
  }

  /** Resolves when either stream matches, and rejects if the process ends first. */
  async waitFor(pattern: RegExp): Promise<RegExpExecArray> {
    for (;;) {
      const match = pattern.exec(this.stdout) ?? pattern.exec(this.stderr);
      if (match) return match;
      if (this.#hasEnded) {
        throw new Error(
          `The process ended without printing ${pattern}:\n${this.stdout}${this.stderr}`,
        );
      }
      await once(this.#changes, 'change');
    }
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.child.kill(signal);
    return this.exited;
  }
}

/** A loopback port that was free a moment ago, for programs that cannot be told to pick one. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
