import { build } from 'esbuild';
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import * as z from 'zod';
import { objectionTo, PACKAGES } from './rules.ts';

const manifestSchema = z.object({
  name: z.string(),
  dependencies: z.record(z.string(), z.string()).default({}),
});

function sourceFiles(folder: string): string[] {
  return readdirSync(join(folder, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts') && !/\.test\.ts$|(?:^|[/\\])testing[/\\]/.test(path))
    .map((path) => join(folder, 'src', path));
}

/** The packages that the source names, also for types alone, which a bundler would not see. */
function importedPackages(files: readonly string[]): Set<string> {
  const text = files.map((file) => readFileSync(file, 'utf8')).join('\n');
  const imports = text.matchAll(
    /(?:\bfrom |^import |\bimport\()'((?:@[\w-]+\/)?\w[\w.:-]*)[^'\n]*'/gm,
  );
  return new Set([...imports].map(([, name = '']) => name).filter((name) => !isBuiltin(name)));
}

/** What in one package breaks the import rules, in sentences. */
export async function violationsIn(folder: string): Promise<string[]> {
  const { name, dependencies } = manifestSchema.parse(
    JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')),
  );
  const standing = PACKAGES[name];
  if (!standing) return [`${name} has no place in the import rules.`];

  const files = sourceFiles(folder);
  const imported = importedPackages(files);
  const problems: string[] = [];
  for (const other of imported) {
    const objection = other.startsWith('@buzz/') ? objectionTo(standing, other) : undefined;
    if (objection) problems.push(`imports ${other}, ${objection}`);
    if (!(other in dependencies)) problems.push(`imports ${other} without declaring it`);
  }
  for (const declared of Object.keys(dependencies)) {
    if (!imported.has(declared)) problems.push(`declares ${declared} without importing it`);
  }
  if (standing.layer === 'pure' || standing.runsInBrowsers) {
    // This follows dependencies too, which the linter's check of purity cannot.
    await build({
      entryPoints: files,
      platform: 'browser',
      bundle: true,
      format: 'esm',
      outdir: folder,
      write: false,
      logLevel: 'silent',
    }).catch((error: unknown) => problems.push(`does not bundle for browsers: ${String(error)}`));
  }
  return problems.map((problem) => `${name} ${problem}.`);
}
