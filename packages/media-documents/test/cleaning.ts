import { validate } from '@buzz/media-validation';
import { clean } from '@buzz/media-validation/clean';
import { scratchFolder } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { withDocuments } from '../src/index.ts';

export const policy = withDocuments();

const bytesOf = async ({ content }) => Buffer.from(await content.read(0, content.size));

/** Cleans a file, and checks that the result passes and that cleaning it again changes nothing. */
export async function cleaned(file) {
  const once = await clean(Buffer.from(file), { policy });
  expect(once.status, once.refusal?.message).toBe('cleaned');
  const bytes = await bytesOf(once);
  expect(await validate(bytes, { policy })).toEqual({ ok: true, file: once.file });
  const twice = await clean(bytes, { policy });
  expect(twice.removed).toEqual([]);
  expect((await bytesOf(twice)).equals(bytes)).toBe(true);
  return { ...once, bytes };
}

/** The status of a file that is not cleaned, or its refusal. */
export async function outcomeOf(file) {
  const { status, refusal } = await clean(Buffer.from(file), { policy });
  return refusal ? `${refusal.code}: ${refusal.message}` : status;
}

/** Runs a fixed shell command in a new folder that holds these files. */
export function shell(command: string, files = {}) {
  const folder = scratchFolder(onTestFinished);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const env = { ...process.env, TZ: 'UTC', LC_ALL: 'C.UTF-8' };
  const output = execFileSync('sh', ['-ec', command], {
    cwd: folder,
    env,
    stdio: 'pipe',
    maxBuffer: 2 ** 28,
  });
  return { output, text: output.toString('latin1'), folder };
}

/** The members as Info-ZIP's unzip gives them. */
export function unzipped(file: Buffer): Record<string, Buffer> {
  const folder = join(shell('unzip -q a.zip -d out', { 'a.zip': file }).folder, 'out');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  return Object.fromEntries(
    names
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name, readFileSync(join(folder, name))]),
  );
}

/** The members that still hold the planted word, a planted time or a photo's EXIF. */
export const tellingMembers = (members: Record<string, Buffer>) =>
  Object.keys(members).filter((name) =>
    /SECRET|2024-05|Exif/.test(members[name].toString('latin1')),
  );
