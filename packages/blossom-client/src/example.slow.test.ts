import { fixture, repositoryRoot, scratchFolder, TestProcess } from '@buzz/test-support';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { mediaServer } from '../test/servers.ts';

const PACKAGE = join(import.meta.dirname, '..');

test("the README's first example type-checks as written, and cleans and uploads a File", async () => {
  const [, language, example] = /^```(\w+)\n(.*?)^```$/ms.exec(
    readFileSync(join(PACKAGE, 'README.md'), 'utf8'),
  );
  const project = scratchFolder(onTestFinished);
  mkdirSync(join(project, 'node_modules/@buzz'), { recursive: true });
  symlinkSync(PACKAGE, join(project, 'node_modules/@buzz/blossom-client'));
  symlinkSync(join(PACKAGE, 'node_modules/nostr-tools'), join(project, 'node_modules/nostr-tools'));
  writeFileSync(join(project, `example.m${language}`), example);

  const options = '--strict --module nodenext --target es2023 --skipLibCheck example.mts'.split(
    ' ',
  );
  const tsc = new TestProcess(join(repositoryRoot, 'node_modules/.bin/tsc'), options, {
    cwd: project,
  });
  const [{ url }, exitCode] = await Promise.all([mediaServer(onTestFinished), tsc.exited]);
  expect([exitCode, tsc.stdout]).toEqual([0, '']);

  const built = join(project, 'example.mjs');
  writeFileSync(built, readFileSync(built, 'utf8').replace('http://localhost:3000', url));
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const { publish } = await import(built);
  const stored = await fetch(
    await publish(new File([fixture('refused/photo-with-gps.jpg')], 'a.jpg')),
  );
  expect([stored.status, Buffer.from(await stored.bytes()).includes('Exif')]).toEqual([200, false]);
  expect(log).toHaveBeenCalledWith('Removed:', expect.arrayContaining(['location']));
});
