import { repositoryRoot } from '@buzz/test-support';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, type } from 'node:os';
import { join } from 'node:path';
import type { Result } from '../comparison.ts';
import { chartOf } from './chart.ts';
import { HEADER, rowOf } from './table.ts';

/** Replaces the chart, and the figures between the page's two markers. */
export function writePage(results: readonly Result[], rounds: number): void {
  const page = join(repositoryRoot, 'docs/benchmarks.md');
  const machine = `${type()} with ${availableParallelism()} cores (${cpus()[0]?.model.trim()}) and Node ${process.versions.node}`;
  const figures = [
    `Medians of ${rounds} rounds, on ${machine}.`,
    '',
    HEADER,
    ...results.map(rowOf),
  ].join('\n');
  writeFileSync(
    page,
    readFileSync(page, 'utf8').replace(
      /(?<=<!-- figures -->).*(?=<!-- end -->)/s,
      `\n\n${figures}\n\n`,
    ),
  );
  writeFileSync(join(repositoryRoot, 'docs/images/benchmarks.svg'), chartOf(results));
}
