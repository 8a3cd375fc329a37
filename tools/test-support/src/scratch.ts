import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Pass vitest's `onTestFinished`, or `afterAll` at the top of a suite, to say when it is removed. */
export function scratchFolder(onDone: (remove: () => void) => void): string {
  const folder = mkdtempSync(join(tmpdir(), 'buzz-test-'));
  onDone(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
