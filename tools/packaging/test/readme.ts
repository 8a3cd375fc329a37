import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder, TestProcess } from '@buzz/test-support';
import { expect, onTestFinished } from 'vitest';
import { ROOT } from '../src/workspace.ts';

/** Each `js` block of a folder's README whose next block is `text`: what it must print. */
export function examplesIn(folder: string) {
  const readme = readFileSync(join(ROOT, folder, 'README.md'), 'utf8');
  const blocks = [...readme.matchAll(/^```(\w*)\n(.*?)^```$/gms)];
  return blocks.flatMap(([, language, code], index) => {
    const [, nextLanguage, printed] = blocks[index + 1] ?? [];
    return language === 'js' && nextLanguage === 'text' ? [{ folder, code, printed }] : [];
  });
}

/** It runs in its README's folder under `root`, from where it finds the packages and fixtures. */
export async function expectPrinted({ folder, code, printed }, { root, node, relayUrl }) {
  const example = new TestProcess(join(node, 'node'), ['--input-type=module', '--eval', code], {
    cwd: join(root, folder),
    env: { RELAY_URL: relayUrl, TMPDIR: scratchFolder(onTestFinished) },
  });
  onTestFinished(() => example.stop());
  expect(await example.exited, example.stderr).toBe(0);
  expect(example.stdout).toBe(printed);
}
