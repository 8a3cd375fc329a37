import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hasCode } from './store.ts';

// The start time tells this process from an earlier one with the same id, as in a container.
const OWN_PREFIX = `buzz-${process.pid}-${Math.floor(performance.timeOrigin)}-`;

export const PRIVATE_FOLDER = { recursive: true, mode: 0o700 } as const;

export const newTempPath = (folder: string): string =>
  join(folder, `${OWN_PREFIX}${randomUUID()}.tmp`);

function isAnotherRunningProcess(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

/** Makes the folder, removes what crashed processes left in it, and proves that it can be written. */
export async function prepareTempFolder(folder: string): Promise<void> {
  await mkdir(folder, PRIVATE_FOLDER);
  for (const name of await readdir(folder)) {
    const [, pid] = /^buzz-(\d+)-.*\.tmp$/.exec(name) ?? [];
    if (pid && !name.startsWith(OWN_PREFIX) && !isAnotherRunningProcess(Number(pid))) {
      await rm(join(folder, name), { force: true });
    }
  }
  const probe = newTempPath(folder);
  await writeFile(probe, '', { flag: 'wx' });
  await rm(probe);
}
