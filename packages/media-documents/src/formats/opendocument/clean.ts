// OpenDocument 1.3, part 2. A member stays if the manifest lists it, or if it is one of a document's own files.
import type { ByteSource } from '@buzz/media-validation';
import type { Removed } from '@buzz/media-validation/clean';
import { editXml } from '../../containers/xml/editor.ts';
import { Parts } from '../../containers/zip/parts.ts';
import { isFolder, type Zip } from '../../containers/zip/reader.ts';
import { writeZip } from '../../containers/zip/writer.ts';
import type { Job } from '../../job.ts';
import { signed } from '../../limits.ts';
import { pseudonyms } from '../../text.ts';
import { markupRules } from './markup.ts';

const MANIFEST = 'META-INF/manifest.xml';
/** An embedded chart or formula has its own, in its folder. */
const MARKUP = /(?:^|\/)(?:content|styles|meta|settings)\.xml$/;

const METADATA: [RegExp, Removed][] = [
  [/(?:^|\/)Thumbnails\//, 'embedded_image'],
  [/^Versions\/|^VersionList\.xml$/, 'revisions'],
  [/^customXml\//, 'other'],
];

/** Gives nothing for a document that needs a password. */
export async function cleanOpenDocument(zip: Zip, job: Job): Promise<ByteSource | undefined> {
  const listed = new Set(['mimetype', MANIFEST]);
  let isEncrypted = false;
  const parts = new Parts(zip, job);
  await parts.read(MANIFEST.toLowerCase(), (element) => {
    listed.add(element.get('full-path'));
    isEncrypted ||= element.local === 'encryption-data';
  });
  if (isEncrypted) return undefined;
  if (await parts.some('meta-inf/documentsignatures.xml', ({ local }) => local === 'Signature'))
    throw signed('document');

  const dropped = new Set<string>();
  const metadataIn = (name: string): Removed | undefined =>
    METADATA.find(([pattern]) => pattern.test(name))?.[1];
  for (const member of zip.members) {
    const { name } = member;
    const isOwn =
      listed.has(name) ||
      isFolder(member) ||
      MARKUP.test(name) ||
      /^(?:META-INF\/macrosignatures|Pictures\/)/.test(name);
    const removal = metadataIn(name) ?? (isOwn ? undefined : 'other');
    if (!removal) continue;
    job.note(removal);
    dropped.add(name);
  }

  const pseudonymOf = pseudonyms(job.note);
  const members = zip.members.filter(({ name }) => !dropped.has(name));
  return writeZip(zip, members, job, (content, { name }, inner) => {
    if (name === MANIFEST) {
      return editXml(content, inner, {
        element(entry) {
          if (metadataIn(entry.get('full-path'))) entry.remove();
        },
      });
    }
    if (!MARKUP.test(name) || content.size === 0) return inner.clean(content);
    return editXml(content, inner, markupRules(inner, pseudonymOf));
  });
}
