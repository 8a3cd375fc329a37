import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MAX_OUTPUT_BYTES = 256 * 2 ** 20;
const TIMEOUT_MS = 600_000;

/** ProVerif says "false" only when it has rebuilt a real trace, and else "cannot be proved". */
export type Answer = 'true' | 'false' | 'undecided';

/** The answer to each query, in the model's order. */
export function runProverif(model: string): Answer[] {
  const folder = mkdtempSync(join(tmpdir(), 'nip-ab-'));
  try {
    writeFileSync(join(folder, 'nip-ab.pv'), model);
    const { error, status, stdout, stderr } = spawnSync('proverif', ['nip-ab.pv'], {
      cwd: folder,
      encoding: 'utf8',
      maxBuffer: MAX_OUTPUT_BYTES,
      timeout: TIMEOUT_MS,
    });
    if (error && 'code' in error && error.code === 'ENOENT') {
      throw new Error(
        'There is no proverif on PATH, so nothing was proved. Install ProVerif 2.05.',
      );
    }
    if (error) throw error;
    if (status !== 0) throw new Error(`ProVerif failed:\n${(stdout + stderr).slice(-2000)}`);
    return answersIn(stdout);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function answersIn(output: string): Answer[] {
  const summary = output.split('Verification summary:')[1] ?? '';
  const lines = summary.matchAll(/^Query .*?(?: is (true|false)\.)?$/gm);
  return [...lines].map(([, answer]) =>
    answer === 'true' || answer === 'false' ? answer : 'undecided',
  );
}
