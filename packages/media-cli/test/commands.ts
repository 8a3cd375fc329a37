import { fixturePath, repositoryRoot, scratchFolder, TestProcess } from '@buzz/test-support';
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

export const COMMAND = join(import.meta.dirname, '../dist/main.js');

/** A new user in an empty folder, with copies of the named fixtures. */
export function newUser(files = {}, env = {}) {
  const [cwd, home] = [scratchFolder(onTestFinished), scratchFolder(onTestFinished)];
  for (const [name, source] of Object.entries(files))
    copyFileSync(fixturePath(source), join(cwd, name));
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
  return { cwd, home, start, run, path: (name) => join(cwd, name) };
}

export async function mediaServer(onDone, settings = {}) {
  const server = new TestProcess(
    process.execPath,
    [join(repositoryRoot, 'services/media-server/dist/main.js')],
    {
      env: {
        BUZZ_MEDIA_BIND_ADDR: '127.0.0.1:0',
        BUZZ_MEDIA_DATA_DIR: scratchFolder(onDone),
        ...settings,
      },
    },
  );
  onDone(() => server.stop('SIGKILL'));
  return (await server.waitFor(/"url":"([^"]+)"/))[1];
}

/** For what our own server never does. */
export async function otherServer(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
