import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { ascii } from '@buzz/media-validation/format';
import { passingOver, searchXmp } from '../../inside.ts';
import type { Job } from '../../job.ts';
import { cannotClean, signed } from '../../limits.ts';
import { readWhole } from '../../sources.ts';
import { decoded, pictureFilterOf } from './filters.ts';
import { dictionaryOf, Reference, Stream, type Value } from './objects.ts';
import { PdfFile } from './reader.ts';
import { Rewriter } from './rewrite.ts';

export async function clean(source: ByteSource, job: Job): Promise<ByteSource> {
  const file = await PdfFile.open(await readWhole(source, 'PDF'), job.budget);
  if (file.isEncrypted) {
    const { opensWithoutPassword } = await import('./password.ts');
    if (opensWithoutPassword(file))
      throw cannotClean(
        'The PDF restricts printing, copying or changes, and cleaning would lift the restrictions',
      );
    if (file.get(file.trailer, 'Encrypt', 'EncryptMetadata') === 'false')
      throw cannotClean('The PDF needs a password, but its metadata can be read without one');
    return source;
  }
  const catalog = file.get(file.trailer, 'Root');
  // Adobe signs a form to let Reader save it. Only XFA forms still need that.
  const needsRights =
    file.get(catalog, 'Perms', 'UR3') && file.get(catalog, 'NeedsRendering') === 'true';
  if (needsRights || file.get(catalog, 'Perms', 'DocMDP')) throw signed('PDF');

  if (file.trailer.has('ID') && ascii(file.bytes, 5, 1) !== '2') job.note('identifier');
  const isInTwoSections =
    file.trailer.has('XRefStm') || ascii(file.bytes, 0, 1024).includes('/Linearized');
  if (file.sections > (isInTwoSections ? 2 : 1)) job.note('revisions');
  return new Rewriter(file, job).write();
}

/** An attached file need not say that it is one. */
function addAttachments(value: Value, file: PdfFile, numbers: Set<number>): void {
  if (value instanceof Map) {
    for (const stream of dictionaryOf(file.resolve(value.get('EF')))?.values() ?? [])
      if (stream instanceof Reference) numbers.add(stream.number);
  }
  if (value instanceof Map || Array.isArray(value))
    for (const item of value.values()) addAttachments(item, file, numbers);
}

/** Earlier revisions are searched too, since they are published with the rest. */
export async function search(source: ByteSource, job: Job): Promise<void> {
  const file = await PdfFile.open(await readWhole(source, 'PDF'), job.budget);
  if (file.isEncrypted) return;
  const attachments = new Set<number>();
  for (const number of file.numbers) addAttachments(file.object(number), file, attachments);

  for await (const { number = 0, value } of file.scan()) {
    if (!(value instanceof Stream)) continue;
    const type = value.dictionary.get('Type');
    const isFile =
      type === '/EmbeddedFile' || attachments.has(number) || pictureFilterOf(value, file.resolve);
    if (!isFile && type !== '/Metadata') continue;
    await passingOver(
      job.within(`object ${number}`, async (inner) => {
        const content = await decoded(value, file.resolve, job.budget);
        return isFile ? inner.search(toByteSource(content)) : searchXmp(content);
      }),
    );
  }
}
