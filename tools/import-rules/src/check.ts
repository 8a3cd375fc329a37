import { build } from 'esbuild';
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import * as z from 'zod';
import { objectionInPage, objectionTo, PACKAGES, runsInBrowsers } from './rules.ts';

const manifestSchema = z.object({
  name: z.string(),
  dependencies: z.record(z.string(), z.string()).default({}),
  optionalDependencies: z.record(z.string(), z.string()).default({}),
  devDependencies: z.record(z.string(), z.string()).default({}),
});

function sourceFiles(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.tsx?$/.test(path) && !/\.(?:test|d)\.ts$/.test(path))
    .map((path) => join(folder, path));
}

/** The packages that the source names, also for types alone, which a bundler would not see. */
function importedPackages(files: readonly string[]): Set<string> {
  const text = files.map((file) => readFileSync(file, 'utf8')).join('\n');
  const imports = text.matchAll(
    /(?:\bfrom |^import |\bimport\(|\bcreateRequire\(import\.meta\.url\)\()'((?:@[\w-]+\/)?\w[\w.:-]*)[^'\n]*'/gm,
  );
  return new Set([...imports].map(([, name = '']) => name).filter((name) => !isBuiltin(name)));
}

function importProblems(
  imported: Set<string>,
  declared: Record<string, string>,
  objectionFor: (name: string) => string | undefined,
): string[] {
  return [...imported].flatMap((other) => {
    const objection = other.startsWith('@buzz/') ? objectionFor(other) : undefined;
    return [
      ...(objection ? [`imports ${other}, ${objection}`] : []),
      ...(other in declared ? [] : [`imports ${other} without declaring it`]),
    ];
  });
}

/** This follows dependencies too, which the linter's check of purity cannot. */
function bundlingProblems(files: string[], folder: string): Promise<string[]> {
  return build({
    entryPoints: files,
    platform: 'browser',
    bundle: true,
    format: 'esm',
    outdir: folder,
    write: false,
    logLevel: 'silent',
  }).then(
    () => [],
    (error: unknown) => [`does not bundle for browsers: ${String(error)}`],
  );
}

/** What in one package breaks the import rules, in sentences. */
export async function violationsIn(folder: string): Promise<string[]> {
  const { name, devDependencies, ...manifest } = manifestSchema.parse(
    JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')),
  );
  const dependencies = { ...manifest.dependencies, ...manifest.optionalDependencies };
  const standing = PACKAGES[name];
  if (!standing) return [`${name} has no place in the import rules.`];

  const files = sourceFiles(join(folder, 'src'));
  const imported = importedPackages(files);
  const declared = standing.isBundled ? { ...dependencies, ...devDependencies } : dependencies;
  const problems = [
    ...(standing.isPage
      ? importProblems(imported, devDependencies, objectionInPage)
      : importProblems(imported, declared, (other) => objectionTo(standing, other))),
    ...Object.keys(dependencies)
      .filter((other) => !imported.has(other))
      .map((other) => `declares ${other} without importing it`),
    ...(runsInBrowsers(standing) || standing.isPage ? await bundlingProblems(files, folder) : []),
  ];
  return problems.map((problem) => `${name} ${problem}.`);
}
