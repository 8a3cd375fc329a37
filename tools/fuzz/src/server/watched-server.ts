import { freePort, repositoryRoot } from '@buzz/test-support';
import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Usage } from './probe.ts';

const MAIN = join(repositoryRoot, 'services/media-server/dist/main.js');
const PROBE = new URL('../../dist/server/probe.js', import.meta.url);
const MAX_HEAP_MIB = 256;
const PINO_ERROR = 50;

export interface WatchedServer {
  port: number;
  /** The log's errors, and Node's warnings, such as of a file that only a collection closed. */
  errors: string[];
  /** Linux only. It rejects if the server has died. */
  usage: () => Promise<Usage>;
  stop: () => Promise<void>;
}

async function usageOf(child: ChildProcess, signal: AbortSignal): Promise<Usage> {
  signal.throwIfAborted();
  child.send('usage');
  const [usage] = (await once(child, 'message', { signal })) as [Usage];
  return usage;
}

/** The built server, with a capped heap, on a loopback port and a folder of its own. */
export async function startServer(settings: Record<string, string> = {}): Promise<WatchedServer> {
  const [port, folder] = [await freePort(), mkdtempSync(join(tmpdir(), 'buzz-watched-'))];
  const child = fork(MAIN, {
    execArgv: [`--max-old-space-size=${MAX_HEAP_MIB}`, '--expose-gc', `--import=${PROBE.href}`],
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    env: {
      PATH: process.env['PATH'],
      BUZZ_MEDIA_BIND_ADDR: `127.0.0.1:${port}`,
      BUZZ_MEDIA_DATA_DIR: folder,
      BUZZ_MEDIA_UPLOADS_PER_MINUTE: '100000',
      ...settings,
    },
  });
  const errors: string[] = [];
  const death = new AbortController();
  const exited = once(child, 'exit').then(() => {
    death.abort(new Error(`The server has ended.\n${errors.join('\n')}`));
    rmSync(folder, { recursive: true, force: true });
  });

  child.stderr?.on('data', (text) => errors.push(String(text)));
  await new Promise<void>((resolve, reject) => {
    void exited.then(() => reject(death.signal.reason));
    if (!child.stdout) return;
    createInterface(child.stdout).on('line', (line) => {
      const { level, msg } = JSON.parse(line) as { level: number; msg: string };
      if (level >= PINO_ERROR) errors.push(line);
      if (msg === 'listening') resolve();
    });
  });
  return {
    port,
    errors,
    usage: () => usageOf(child, death.signal),
    stop() {
      child.kill('SIGKILL');
      return exited;
    },
  };
}
