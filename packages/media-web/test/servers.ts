import { repositoryRoot, scratchFolder, TestProcess } from '@buzz/test-support';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A built command, until the test ends. The server depends on this package, so it is not imported. */
export function run(folder, args, env = {}) {
  const main = join(repositoryRoot, folder, 'dist/main.js');
  const command = new TestProcess(process.execPath, [main, ...args], { env });
  onTestFinished(() => command.stop('SIGKILL'));
  return command;
}

export async function serve(settings = {}) {
  const variables = {
    BUZZ_MEDIA_BIND_ADDR: '127.0.0.1:0',
    BUZZ_MEDIA_DATA_DIR: scratchFolder(onTestFinished),
    ...settings,
  };
  const command = run('services/media-server', [], variables);
  const [, url] = await command.waitFor(/"url":"([^"]+)"/);
  return { url, variables, command };
}

/** Runs an operator's command on a server's store. */
export async function operate({ variables }, ...args) {
  const command = run('services/media-server', args, variables);
  if ((await command.exited) !== 0) throw new Error(command.stderr);
}

/** Starts a server that has ended again, on the same port and store. */
export const restart = ({ url, variables }) =>
  serve({ ...variables, BUZZ_MEDIA_BIND_ADDR: new URL(url).host });
