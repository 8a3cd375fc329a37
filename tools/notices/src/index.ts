import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import * as z from 'zod';

const LIBRARY_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:(?:un)?licen[cs]e|notice)/i;

const manifest = z.object({
  name: z.string(),
  version: z.string(),
  license: z.string(),
  homepage: z.string().optional(),
});

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license, homepage } = manifest.parse(JSON.parse(read('package.json')));
  const texts = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  const heading = `== ${name} ${version}, ${license} ==\n${homepage ?? ''}`.trim();
  return [heading, ...texts.map(read)].join('\n\n');
}

/** Writes the licences that ask to go with every copy of their code. `subject` is such as "This page". */
export function writeNotices(modules: string[], folder: string, subject: string): void {
  const libraries = modules.flatMap(
    (path) => LIBRARY_FOLDER.exec(path.replaceAll(sep, '/'))?.[0] ?? [],
  );
  const notices = [...new Set(libraries)].map(noticeOf).sort();
  const opening = `${subject} is under the Apache License 2.0. It holds code from these libraries.`;
  // With "licence" in a file's name, pnpm would leave the project's own out of the package.
  writeFileSync(join(folder, 'notices.txt'), `${[opening, ...notices].join('\n\n\n')}\n`);
}
