import { repositoryRoot, scratchFolder, TestProcess } from '@buzz/test-support';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';

const LAUNCHER = join(import.meta.dirname, '../dist/main.js');

function start(onDone, settings = {}, [program, ...args] = [process.execPath, LAUNCHER]) {
  const env = {
    BUZZ_MEDIA_BIND_ADDR: '127.0.0.1:0',
    BUZZ_PAIR_RELAY_BIND_ADDR: '127.0.0.1:0',
    BUZZ_MEDIA_DATA_DIR: scratchFolder(onDone),
    ...settings,
  };
  return new TestProcess(program, args, { env, cwd: repositoryRoot });
}

const node = (args, options) => promisify(execFile)(process.execPath, args, options);

test('the upload and the page that it suggests work, and Ctrl-C stops both services', async () => {
  const launcher = start(onTestFinished);
  onTestFinished(() => launcher.stop());
  await launcher.waitFor(/Ctrl-C/);
  const [, args] = /^ +npx buzz-media (.*)$/m.exec(launcher.stdout);
  const { stdout, stderr } = await node(['packages/media-cli/dist/main.js', ...args.split(' ')], {
    cwd: repositoryRoot,
    env: { HOME: scratchFolder(onTestFinished) },
  });
  expect(stderr).toContain('removed location');
  expect((await fetch(stdout.trim())).headers.get('content-type')).toBe('image/jpeg');

  const [, pageUrl, relayUrl] = /Media server +(\S+)\s+Pair relay +(\S+)/.exec(launcher.stdout);
  expect((await fetch(pageUrl)).headers.get('content-security-policy')).toContain(relayUrl);

  expect(await launcher.stop('SIGINT')).toBe(0);
  expect(launcher.stdout.match(/"msg":"stopped"/g)).toHaveLength(2);
});

test('if one service cannot start, it says why and stops the other', async () => {
  const launcher = start(onTestFinished, { BUZZ_MEDIA_BASE_URL: 'wrong' });
  expect(await launcher.exited).toBe(1);
  expect(launcher.stderr).toContain('BUZZ_MEDIA_BASE_URL="wrong"');
  expect(launcher.stdout).not.toContain('Ctrl-C');
});

test('ending npm alone stops both services', async () => {
  const npm = start(onTestFinished, {}, ['npm', 'start', '--ignore-scripts']);
  await npm.waitFor(/Ctrl-C/);
  await npm.stop();
  expect(npm.stdout.match(/"msg":"stopped"/g)).toHaveLength(2);
});
