import { repositoryRoot, scratchFolder } from '@buzz/test-support';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench } from './comparison.ts';

export interface Server {
  url: URL;
  folder: string;
  pid: number;
}

/** Kept to the end, since removing one case's thousands of files slows the next one's writes. */
const FOLDERS = scratchFolder((remove) => process.on('exit', remove));

/** Its log goes to a file, so that reading it takes nothing from the load. */
async function start(
  { onDone }: Bench,
  script: string,
  env: (folder: string) => NodeJS.ProcessEnv,
): Promise<Server> {
  const folder = mkdtempSync(join(FOLDERS, 'server-'));
  const log = join(folder, 'log');
  const child = spawn(process.execPath, [script], {
    env: { PATH: process.env['PATH'], ...env(folder) },
    stdio: ['ignore', openSync(log, 'w'), 'inherit'],
  });
  const exited = once(child, 'exit');
  onDone(() => child.kill() && exited);
  while (child.exitCode === null) {
    const [, url] = /"url":"([^"]+)"/.exec(readFileSync(log, 'utf8')) ?? [];
    if (url && child.pid) return { url: new URL(url), folder, pid: child.pid };
    await sleep(50);
  }
  throw new Error(`${script} did not start.`);
}

/** With default settings, but for the rate limit. */
export function startMediaServer(bench: Bench, settings: NodeJS.ProcessEnv = {}): Promise<Server> {
  return start(bench, join(repositoryRoot, 'services/media-server/dist/main.js'), (folder) => ({
    AWS_EC2_METADATA_DISABLED: 'true',
    BUZZ_MEDIA_BIND_ADDR: '127.0.0.1:0',
    BUZZ_MEDIA_DATA_DIR: folder,
    BUZZ_MEDIA_UPLOADS_PER_MINUTE: '1000000',
    ...settings,
  }));
}

export function startBaseline(
  bench: Bench,
  name: 'reader' | 'writer',
  settings: NodeJS.ProcessEnv = {},
): Promise<Server> {
  return start(bench, join(import.meta.dirname, 'baselines', `${name}.js`), (folder) => ({
    FOLDER: folder,
    ...settings,
  }));
}
