import { fixturePath, scratchFolder, TestProcess } from '@buzz/test-support';
import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { onTestFinished } from 'vitest';

export * from '../../blossom-client/test/servers.ts';

export const COMMAND = join(import.meta.dirname, '../dist/main.js');

/** A new user in an empty folder, with copies of the named fixtures. */
export function newUser(files = {}, env = {}) {
  const [cwd, home] = [scratchFolder(onTestFinished), scratchFolder(onTestFinished)];
  for (const [name, source] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    copyFileSync(fixturePath(source), join(cwd, name));
  }
  const start = (args, extra = {}) =>
    new TestProcess(process.execPath, [COMMAND, ...args], {
      cwd,
      env: { HOME: home, ...env, ...extra },
    });
  const run = async (args, extra = {}) => {
    const command = start(args, extra);
    const code = await command.exited;
    const lines = command.stdout.split('\n').slice(0, -1);
    return {
      code,
      stderr: command.stderr,
      lines: args.includes('--json') ? lines.map((line) => JSON.parse(line)) : lines,
    };
  };
  const filesIn = (folder) =>
    readdirSync(join(cwd, folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(join(cwd, folder), join(entry.parentPath, entry.name)))
      .sort();
  return { cwd, home, start, run, filesIn, path: (name) => join(cwd, name) };
}
