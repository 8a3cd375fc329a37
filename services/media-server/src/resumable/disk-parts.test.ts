import { ScratchFile } from '@buzz/media-transform';
import { scratchFolder } from '@buzz/test-support';
import { Upload } from '@tus/server';
import { randomBytes } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DiskParts } from './disk-parts.ts';

const MIB = 1024 * 1024;
const bytes = randomBytes(3 * MIB);

async function onFullDisk() {
  const folder = scratchFolder(onTestFinished);
  for (const name of ['objects', 'tmp']) mkdirSync(join(folder, name));
  vi.spyOn(ScratchFile, 'fitsIn').mockResolvedValue(false);
  onTestFinished(() => vi.restoreAllMocks());
  const parts = new DiskParts(folder);
  await parts.create(new Upload({ id: 'a', size: bytes.length, offset: 0 }));
  await parts.write(Readable.from([bytes]), 'a', 0);
  const take = (signal = new AbortController().signal) =>
    parts.takeIfShortOfRoom('a', bytes.length, signal);
  return { parts, take, offset: async () => (await parts.getUpload('a')).offset };
}

test('a move ends when its sender leaves, and a retry goes on from what is left', async () => {
  const { parts, take, offset } = await onFullDisk();
  const leaving = new AbortController();
  vi.spyOn(ScratchFile.prototype, 'append').mockImplementationOnce(async () =>
    leaving.abort('left'),
  );
  expect(await Promise.all([take(leaving.signal).catch(String), offset()])).toEqual([
    'left',
    2 * MIB,
  ]);

  await parts.write(Readable.from([bytes.subarray(2 * MIB)]), 'a', 2 * MIB);
  expect((await buffer(await take())).equals(bytes)).toBe(true);
});

test('of two moves at once, one gets the bytes, and the other makes none up', async () => {
  const { take, offset } = await onFullDisk();
  const [first, second] = await Promise.all([take().then(buffer), take().catch(String)]);
  expect([first.equals(bytes), second, await offset()]).toEqual([
    true,
    expect.stringContaining('shorter'),
    0,
  ]);
});
