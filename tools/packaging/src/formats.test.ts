import { withDocuments } from '@buzz/media-documents';
import { buzz, refusalByType, servingOf, standard } from '@buzz/media-validation';
import { refusalOfOriginal } from '@buzz/media-validation/clean';
import { build } from 'esbuild';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './workspace.ts';

const POLICIES = [standard, buzz].map(withDocuments);
const KINDS = {
  image: 'Pictures',
  video: 'Video',
  audio: 'Sound',
  attachment: 'Documents and archives',
};

const INTRODUCTION = `# Formats

A format is **stored** if a cleaned file keeps it, and **converted** if cleaning turns it into one that is stored. The limit is the default size of the stored file. A file of any other format is an [attachment](content-policy.md#attachments), unless it is a picture, video, sound or a program: those are refused.

A few documents are known only so that they can be [stopped](documents.md), because they cannot be cleaned.

This page is made from the lists of formats in the code. \`npm test -- formats.test --update\` writes it again.
`;

function fate(format, policy) {
  const file = { ...format.types[0], size: 1 };
  if (refusalByType(file, { policy }))
    return refusalOfOriginal(file, { policy }) ? 'Refused' : 'Converted';
  return `Stored, up to ${policy.maxBytes[format.limit ?? format.kind] / 2 ** 20} MiB`;
}

function row(format) {
  const [policy] = POLICIES;
  const extensions = [...new Set(format.types.map(({ ext }) => `\`${ext}\``))].join(' ');
  const isInline = servingOf(format.types[0].mimeType, { policy }).disposition === 'inline';
  const fates = POLICIES.map((each) => fate(format, each));
  const served = fates[0].startsWith('Stored')
    ? isInline
      ? 'In the browser'
      : 'As a download'
    : '';
  return `| ${[format.name, extensions, ...fates, served].join(' | ')} |`;
}

test('docs/formats.md says what the lists of formats do', async () => {
  const sections = Object.entries(KINDS).map(([kind, heading]) => {
    const rows = POLICIES[0].formats.filter((format) => format.kind === kind).map(row);
    const header = [
      '| Format | Extensions | Under `standard` | Under `buzz` | Opens |',
      '| --- | --- | --- | --- | --- |',
    ];
    return `## ${heading}\n\n${[...header, ...rows.sort((a, b) => a.localeCompare(b, 'en'))].join('\n')}\n`;
  });
  await expect([INTRODUCTION, ...sections].join('\n')).toMatchFileSnapshot(
    join(ROOT, 'docs/formats.md'),
  );
});

test('no two formats claim one name or one type', () => {
  const claims = POLICIES[0].formats.flatMap(({ name, types }) => [
    name,
    ...new Set(types.map(({ mimeType }) => mimeType)),
  ]);
  expect(claims.filter((claim, index) => claims.indexOf(claim) !== index)).toEqual([]);
});

/** The source files in what a browser loads before the program's first line runs. */
async function loadedAtStart(contents) {
  const { metafile } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir: 'unused',
    write: false,
    metafile: true,
  });
  const chunks = new Set(
    Object.values(metafile.outputs).filter(({ entryPoint }) => entryPoint === '<stdin>'),
  );
  for (const { imports } of chunks)
    for (const { path, kind } of imports)
      if (kind === 'import-statement') chunks.add(metafile.outputs[path]);
  return [...chunks].flatMap(({ inputs }) => Object.keys(inputs));
}

test('a bundle that only validates holds the allowlists, and no cleaner', async () => {
  const loaded = await loadedAtStart(
    "export { validate } from '@buzz/media-validation'; export * from '@buzz/media-documents';",
  );
  expect(loaded.filter((file) => file.endsWith('png/policy.js'))).toHaveLength(1);
  expect(loaded.filter((file) => /\/clean\.js$|pdf-lib|libwebp/.test(file))).toEqual([]);
});
