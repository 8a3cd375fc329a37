import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, openSync, readdirSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { COMMAND, mediaServer, newUser, otherServer, wiretap } from '../test/commands.ts';

test.each([
  ['gives its reason in a preflight', 413, 1, 'The server answered 413: too big'],
  ['has no preflight', 404, 4, 'was cut. Run the command again.'],
])('a server that hangs up on an upload and %s', async (_, status, exitCode, words) => {
  const server = await otherServer((request, response) => {
    if (request.method === 'PUT') request.socket.resetAndDestroy();
    else response.writeHead(status, { 'x-reason': 'too big' }).end();
  });
  const { run, path } = newUser();
  writeFileSync(path('large.txt'), Buffer.alloc(8 << 20, 'words '));
  const { code, stderr } = await run(['upload', '-s', server, 'large.txt']);
  expect([code, stderr]).toEqual([exitCode, expect.stringContaining(words)]);
});

test.skipIf(!existsSync('/dev/full'))('results that cannot be written are a failure', () => {
  const { cwd } = newUser({ 'a.jpg': 'photo.jpg' });
  for (const files of [['a.jpg'], ['a.jpg', 'a.jpg']]) {
    const { status, stderr } = spawnSync(process.execPath, [COMMAND, 'check', ...files], {
      cwd,
      stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
      encoding: 'utf8',
    });
    expect([status, stderr]).toEqual([3, expect.stringContaining('no space left')]);
  }
});

test('a reader that leaves early, with both streams, causes no crash', () => {
  const { cwd, path } = newUser({ 'a.jpg': 'photo.jpg' });
  const line = '{ "$0" "$1" clean a.jpg a.jpg a.jpg 2>&1; echo $? >code; } | true; cat code';
  const code = execFileSync('sh', ['-c', line, process.execPath, COMMAND], {
    cwd,
    encoding: 'utf8',
  });
  expect([code, existsSync(path('a.clean.jpg'))]).toEqual(['130\n', true]);
});

test('a terminal that closes leaves no half of a download', async () => {
  const server = await otherServer((_, response) => response.write('a start'));
  const { start, cwd } = newUser();
  const command = start(['get', `${server}/${'a'.repeat(64)}`]);
  await vi.waitUntil(() => readdirSync(cwd).length > 0, { timeout: 30_000 });
  await command.stop('SIGHUP');
  expect(readdirSync(cwd)).toEqual([]);
});

test('Ctrl-C while the server stores a file takes it back', async () => {
  const { url } = await mediaServer(onTestFinished);
  const { start, run } = newUser({ 'a.jpg': 'photo.jpg' });
  const tap = await wiretap(url, {
    async onAnswer({ line }) {
      if (line !== 'PUT /upload') return;
      command.child.kill('SIGINT');
      await command.waitFor(/to take it back/);
    },
  });
  const command = start(['upload', '-s', tap.url, 'a.jpg']);
  expect([await command.exited, command.stdout]).toEqual([130, '']);
  expect((await run(['list', '-s', url])).lines).toEqual([]);
});

test('an upload that was killed goes on when the command is run again', async () => {
  const { url } = await mediaServer(onTestFinished);
  const { start, run, path } = newUser();
  const size = 40_000_000;
  writeFileSync(path('large.txt'), Buffer.alloc(size, 'some words '));
  let sent = 0;
  const tap = await wiretap(url, {
    keepsBodies: false,
    onPiece: ({ length }) => (sent += length) > size * 0.6 && first.child.kill('SIGKILL'),
  });
  const first = start(['upload', '-s', tap.url, 'large.txt']);
  expect(await first.exited).toBe(null);
  const again = await run(['upload', '--json', '-s', tap.url, 'large.txt']);
  expect(again.lines).toMatchObject([{ size, name: 'large.txt', wasOwned: false }]);
  expect(sent / size).toBeLessThan(1.2);
});
