import { execFileSync } from 'node:child_process';
import { getPriority } from 'node:os';
import { expect, test } from 'vitest';

const SCRIPT = `
  import { readdirSync } from 'node:fs';
  import { getPriority } from 'node:os';
  import { Worker } from 'node:worker_threads';
  import { putRequestsFirst } from '${new URL('../dist/priority.js', import.meta.url)}';
  putRequestsFirst();
  new Worker('setInterval(() => {}, 1000)', { eval: true, execArgv: [] }).on('online', () => {
    const others = readdirSync('/proc/self/task').map(Number).filter((id) => id !== process.pid);
    console.log(JSON.stringify([getPriority(), ...new Set(others.map(getPriority))]));
    process.exit();
  });`;

test.skipIf(process.platform !== 'linux')(
  'the first thread keeps its priority, and all others go lower, even one that starts later',
  () => {
    const printed = execFileSync(process.execPath, ['--input-type=module', '-e', SCRIPT]);
    expect(JSON.parse(printed)).toEqual([getPriority(), Math.min(19, getPriority() + 10)]);
  },
);
