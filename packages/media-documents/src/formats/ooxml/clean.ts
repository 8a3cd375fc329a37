import { toByteSource, type ByteSource } from '@buzz/media-validation';
import {
  concatenate,
  readAll,
  readTail,
  sliceOf,
  Unreadable,
  indexOfAscii,
} from '@buzz/media-validation/format';
import { editXml, type XmlRules } from '../../containers/xml/editor.ts';
import type { Element } from '../../containers/xml/element.ts';
import { Parts, pathKey } from '../../containers/zip/parts.ts';
import { isFolder, type Zip } from '../../containers/zip/reader.ts';
import { writeZip } from '../../containers/zip/writer.ts';
import { passingOver } from '../../inside.ts';
import type { Job } from '../../job.ts';
import { MIB } from '../../limits.ts';
import { noteProperty } from '../../properties.ts';
import {
  fileNameOf,
  isOnPersonalDrive,
  isTellingPath,
  namesHomeFolder,
  pseudonyms,
  wordsOf,
} from '../../text.ts';
import { markupRules } from './markup.ts';
import { planPackage, relationshipOf, relationshipsKey } from './package.ts';
import { shownProperties } from './shown-properties.ts';

const CONTENT_TYPES = '[content_types].xml';
/** LibreOffice lays a document out by the program that wrote it. */
const KEPT_PROPERTIES = wordsOf('Application AppVersion');

function cleanRelationship(element: Element, droppedIds: ReadonlySet<string>, job: Job): void {
  const { id, kind, target, isExternal } = relationshipOf(element);
  if (droppedIds.has(id)) return element.remove();
  const isTelling =
    kind === 'hyperlink'
      ? namesHomeFolder(target)
      : target.startsWith('/') || isTellingPath(target) || isOnPersonalDrive(target);

  if (isExternal && isTelling) element.put('Target', fileNameOf(target, job.note));
}

function cleanProperty(element: Element, kept: ReadonlySet<string>, job: Job): void {
  if (element.depth !== 1 || kept.has(element.local)) return;
  noteProperty(element.local, element.text, job.note);
  element.remove();
}

/** The cells hold no metadata and can be gigabytes, so only what is around them is parsed. */
async function editSheet(sheet: ByteSource, job: Job, rules: XmlRules): Promise<ByteSource> {
  const [opening, closing] = ['<sheetData>', '</sheetData>'];
  const [head, tail] = [await sheet.read(0, MIB), await readTail(sheet, 16 * MIB)];
  const [before, after] = [indexOfAscii(head, opening), indexOfAscii(tail, closing)];
  const cellsEnd = sheet.size - tail.length + after;
  if (before === -1 || after === -1 || cellsEnd < before) return editXml(sheet, job, rules);

  const cellsStart = before + opening.length;
  const frame = concatenate([head.subarray(0, cellsStart), tail.subarray(after)]);
  const edited = await editXml(frame, job, rules);
  if (edited === frame) return sheet;
  const bytes = await readAll(edited);
  const seam = indexOfAscii(bytes, closing);
  if (seam === -1) return toByteSource(bytes);
  return concatenate([
    bytes.subarray(0, seam),
    sliceOf(sheet, cellsStart, cellsEnd),
    bytes.subarray(seam),
  ]);
}

/** A picture that goes, such as the thumbnail, is not cleaned. Its owner still hears of a location in it. */
async function noteLocation(key: string, parts: Parts, job: Job): Promise<void> {
  try {
    const picture = await passingOver(parts.open(key));
    if (picture) await job.search(picture);
  } catch (error) {
    if (!(error instanceof Unreadable) || error.refusal.code !== 'location_found') throw error;
    job.note('location');
  }
}

async function contentTypesOf(parts: Parts): Promise<(key: string) => string> {
  const types = new Map<string, string>();
  await parts.read(CONTENT_TYPES, (element) => {
    const name = element.get('PartName') || `*.${element.get('Extension')}`;
    types.set(pathKey(name), element.get('ContentType'));
  });
  return (key) => types.get(key) ?? types.get(`*${key.slice(key.lastIndexOf('.'))}`) ?? '';
}

/** Gives nothing for a package that is no Office document. */
export async function cleanOoxml(zip: Zip, job: Job): Promise<ByteSource | undefined> {
  const parts = new Parts(zip, job);
  const keptProperties = new Set([...KEPT_PROPERTIES, ...(await shownProperties(parts))]);
  const plan = await planPackage(parts, job, keptProperties.size > KEPT_PROPERTIES.size);
  if (!plan) return undefined;
  const typeOf = await contentTypesOf(parts);
  const owners = new Map([...plan.kinds.keys()].map((key) => [relationshipsKey(key), key]));
  const isKept = (key: string): boolean =>
    key === CONTENT_TYPES || plan.kinds.has(key) || owners.has(key);

  for (const key of parts.keys.filter((each) => !isKept(each))) {
    job.note('other');
    if (typeOf(key).startsWith('image/')) await noteLocation(key, parts, job);
    if (typeOf(key).includes('core-properties'))
      await passingOver(parts.read(key, (element) => cleanProperty(element, keptProperties, job)));
  }

  const pseudonymOf = pseudonyms(job.note);
  const hasMacros = [...plan.kinds.values()].includes('vbaProject');
  const members = zip.members.filter((member) => !isFolder(member) && isKept(pathKey(member.name)));
  return writeZip(zip, members, job, async (content, { name }, inner) => {
    const key = pathKey(name);
    const kind = plan.kinds.get(key) ?? '';
    const droppedIds = plan.droppedIds.get(owners.get(key) ?? key) ?? new Set();
    const edit = (element: XmlRules['element']): Promise<ByteSource> =>
      editXml(content, inner, { element });

    if (key === CONTENT_TYPES) {
      return edit((element) => {
        const part = pathKey(element.get('PartName'));
        if (part && !(isKept(part) && parts.has(part))) element.remove();
      });
    }
    if (owners.has(key)) return edit((element) => cleanRelationship(element, droppedIds, inner));
    if (/^(?:extended|core)-?properties$/i.test(kind))
      return edit((element) => cleanProperty(element, keptProperties, inner));
    if (content.size === 0 || !/(?<!svg\+|xhtml\+)xml$|vmlDrawing$/.test(typeOf(key)))
      return inner.clean(content);

    const rules = markupRules({ job: inner, kind, droppedIds, pseudonymOf, hasMacros });
    if (kind === 'worksheet') return editSheet(content, inner, rules);
    // Excel writes `<br>` in these, as in HTML.
    return editXml(content, inner, { ...rules, isLoose: kind === 'vmlDrawing' });
  });
}
