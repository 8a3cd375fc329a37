import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './workspace.ts';

const UNWRITTEN = /^(\.|node_modules$|dist$|data$)/;

const pagesIn = (folder) =>
  readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter(({ name }) => !UNWRITTEN.test(name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? pagesIn(path) : path.endsWith('.md') ? [path] : [];
    });

const proseOf = (page) => readFileSync(join(ROOT, page), 'utf8').replace(/^```.*?^```/gms, '');

/** As GitHub makes them from headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(join(ROOT, target))) return false;
  const shown = target.endsWith('.md') ? target : join(target, 'README.md');
  return anchor === undefined || anchorsOf(shown).includes(anchor);
}

test.each(pagesIn('.'))('every relative link in %s leads somewhere', (page) => {
  const links = proseOf(page).match(/(?<=\]\()(?!\w+:)[^\s)]+/g) ?? [];
  expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([]);
});

test('the README leads to every page of the manual', () => {
  const readme = proseOf('README.md');
  expect(pagesIn('docs').filter((page) => !readme.includes(`](${page})`))).toEqual([]);
});
