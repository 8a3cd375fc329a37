// Office files and books are ZIP archives too. The directory tells them apart better than the first bytes do.
import type { ByteSource } from '@buzz/media-validation';
import { ascii } from '@buzz/media-validation/format';
import { isSealed, isSystemFile, leaveWhole, remarkOnMembers } from '../../archives.ts';
import {
  contentOf,
  isEncrypted,
  isFolder,
  readZip,
  type Member,
  type Zip,
} from '../../containers/zip/reader.ts';
import { writeZip } from '../../containers/zip/writer.ts';
import { passingOver } from '../../inside.ts';
import type { Job } from '../../job.ts';
import { cannotClean } from '../../limits.ts';

/** Documents in ZIP form whose metadata we cannot rewrite, by a member that only they have. */
const UNCLEANABLE: [RegExp, string][] = [
  [/^Index(?:\/Document\.iwa|\.zip)$/, 'a Pages, Numbers or Keynote document'],
  [/^xl\/workbook\.bin$/, 'a binary Excel workbook (xlsb)'],
  [/^[^/]+\.fdseq$/i, 'an XPS document'],
];

async function declaredType(zip: Zip, job: Job): Promise<string> {
  const member = zip.members.find(({ name }) => name === 'mimetype');
  if (!member) return '';
  return ascii(await (await contentOf(zip, member, job.budget)).read(0, 100), 0, 100).trim();
}

async function withoutSystemFiles(zip: Zip, job: Job): Promise<Member[]> {
  const kept: Member[] = [];
  for (const member of zip.members) {
    if (await isSystemFile(member.name, () => contentOf(zip, member, job.budget)))
      job.note('system_files');
    else kept.push(member);
  }
  return kept;
}

export async function clean(source: ByteSource, job: Job): Promise<ByteSource> {
  const whole = await readZip(source, job.budget);
  const files = whole.members.filter((member) => !isFolder(member) && member.size > 0);
  if (files.length > 0 && files.every(isEncrypted)) return source;

  const names = whole.members.map(({ name }) => name);
  for (const [member, noun] of UNCLEANABLE)
    if (names.some((name) => member.test(name)))
      throw cannotClean(`The file is ${noun}, whose metadata cannot be removed`);

  const zip = { ...whole, members: await withoutSystemFiles(whole, job) };
  const type = await declaredType(zip, job);
  let cleaned: ByteSource | undefined;
  if (type === 'application/epub+zip')
    cleaned = await (await import('../epub/clean.ts')).cleanEpub(zip, job);
  else if (/^application\/vnd\.(?:oasis\.opendocument|sun\.xml)\./.test(type))
    return (await (await import('../opendocument/clean.ts')).cleanOpenDocument(zip, job)) ?? source;
  else if (names.some((name) => name.toLowerCase() === '[content_types].xml'))
    cleaned = await (await import('../ooxml/clean.ts')).cleanOoxml(zip, job);
  if (cleaned) return cleaned;

  if (isSealed(names)) return leaveWhole(source, () => searchMembers(whole, job));
  remarkOnMembers(names, job);
  return writeZip(zip, zip.members, job, (content, _, inner) => inner.clean(content));
}

async function searchMembers(zip: Zip, job: Job): Promise<void> {
  for (const member of zip.members) {
    await passingOver(
      job.within(member.name, async (inner) =>
        inner.search(await contentOf(zip, member, job.budget)),
      ),
    );
  }
}

export async function search(source: ByteSource, job: Job): Promise<void> {
  await searchMembers(await readZip(source, job.budget), job);
}
