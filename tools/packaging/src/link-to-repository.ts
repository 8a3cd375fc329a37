// The step before publishing. A registry shows a README without the files around it, and the
// repository's address is known only to the workflow that releases. It rewrites tracked files.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { PUBLISHED, ROOT } from './workspace.ts';

const workflow = z
  .object({ GITHUB_SERVER_URL: z.url(), GITHUB_REPOSITORY: z.string(), GITHUB_SHA: z.string() })
  .parse(process.env);
const repository = `${workflow.GITHUB_SERVER_URL}/${workflow.GITHUB_REPOSITORY}`;

/** The target of a Markdown link to another file. */
const RELATIVE_LINK = /(?<=\]\()(?!#|\w+:)[^\s)]+(?=\))/g;

function rewrite(path: string, change: (text: string) => string): void {
  writeFileSync(path, change(readFileSync(path, 'utf8')));
}

for (const directory of PUBLISHED) {
  const page = `${repository}/blob/${workflow.GITHUB_SHA}/${directory}/README.md`;
  rewrite(join(ROOT, directory, 'README.md'), (text) =>
    text.replace(RELATIVE_LINK, (target) => new URL(target, page).href),
  );
  rewrite(join(ROOT, directory, 'package.json'), (text) => {
    const manifest = {
      ...(JSON.parse(text) as object),
      homepage: page,
      bugs: `${repository}/issues`,
      repository: { type: 'git', url: `git+${repository}.git`, directory },
    };
    return `${JSON.stringify(manifest, null, 2)}\n`;
  });
}
