import { scratchFolder } from '@buzz/test-support';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';

/** The real ffmpeg, but each conversion waits until the test opens the gate, or kills it. */
export function gatedFfmpeg() {
  const folder = scratchFolder(onTestFinished);
  const path = join(folder, 'ffmpeg');
  const script = `#!/bin/sh
case "$*" in *libx264*)
  touch "${folder}/$$.pid"
  until [ -e "${folder}/open" ] || [ ! -d "${folder}" ]; do sleep 0.05; done;;
esac
exec ffmpeg "$@"
`;
  writeFileSync(path, script, { mode: 0o755 });
  const pids = () => readdirSync(folder).flatMap((name) => Number.parseInt(name) || []);
  return {
    path,
    /** Gives the process ids of all conversions so far, once there are this many. */
    started: (count) => vi.waitUntil(() => pids().length >= count && pids(), 50_000),
    open: () => writeFileSync(join(folder, 'open'), ''),
  };
}
