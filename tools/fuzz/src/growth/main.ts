import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compare } from './measure.ts';
import { SUBJECTS } from './subjects.ts';

const FACTOR = 10;
/** Caches and the collector make ten times the work cost somewhat more. A square would give 100. */
const MAX_RATIO = { ms: 15, mib: 12 };

const scratch = mkdtempSync(join(tmpdir(), 'buzz-growth-'));
const newFolder = (): string => mkdtempSync(join(scratch, 'store-'));
const rows: Record<string, Record<string, number>> = {};
const rounded = (value: number): number => Number(value.toFixed(1));
try {
  for (const [name, { usualSize, prepare }] of Object.entries(SUBJECTS)) {
    const [usual, larger] = await compare(
      await prepare(usualSize, newFolder()),
      await prepare(usualSize * FACTOR, newFolder()),
      FACTOR,
    );
    const [time, memory] = [larger.ms / usual.ms, larger.mib / usual.mib];
    rows[name] = {
      size: usualSize,
      ms: rounded(usual.ms),
      MiB: rounded(usual.mib),
      [`time at ${FACTOR}x`]: rounded(time),
      [`memory at ${FACTOR}x`]: rounded(memory),
    };
    if (time <= MAX_RATIO.ms && memory <= MAX_RATIO.mib) continue;
    console.error(`${name}: it grows faster than its size.`);
    process.exitCode = 1;
  }
  console.table(rows);
} finally {
  rmSync(scratch, { recursive: true });
}
