// Which parts of a package stay (ECMA-376 part 2): those that a chain of kept relationships leads to.
import type { Removed } from '@buzz/media-validation/clean';
import type { Element } from '../../containers/xml/element.ts';
import { pathKey, resolvePath, type Parts } from '../../containers/zip/parts.ts';
import { passingOver } from '../../inside.ts';
import type { Job } from '../../job.ts';
import { damaged, signed } from '../../limits.ts';
import { wordsOf } from '../../text.ts';

export interface Relationship {
  id: string;
  /** The last word of its type. */
  kind: string;
  isStandard: boolean;
  target: string;
  isExternal: boolean;
}

export interface Plan {
  /** Each kept part by its key, with the kind of relationship that leads to it. */
  kinds: Map<string, string>;
  /** The ids of the relationships that go, by the key of the part that has them. */
  droppedIds: Map<string, Set<string>>;
}

const MAIN_KINDS = wordsOf('officeDocument document');
const KEPT_AT_ROOT = wordsOf(`officeDocument document extended-properties extendedProperties
  extensibility userCustomization webextensiontaskpanes`);

/** Another vendor's relationships lead to its private data. WPS keeps pictures in cells that way. */
const STANDARD_TYPE =
  /^https?:\/\/(?:schemas\.openxmlformats\.org|purl\.oclc\.org|schemas\.microsoft\.com|www\.wps\.cn)\//;

/** Office does not open a file whose newest kinds of content lack their parts, so these are named. */
const METADATA_KINDS: Record<string, Removed> = {
  'core-properties': 'other',
  'custom-properties': 'other',
  thumbnail: 'embedded_image',
  printerSettings: 'printer',
  attachedTemplate: 'path',
  transform: 'path',
  mailMergeSource: 'path',
  mailMergeHeaderSource: 'path',
  recipientData: 'other',
  people: 'author',
  documenttasks: 'author',
  documenttask: 'author',
  changesInfo: 'author',
  revisionInfo: 'identifier',
  intelligence: 'other',
  classificationlabels: 'other',
  customXml: 'other',
};

/** Custom XML that is content: a bibliography, equations' ink, and Power Query's queries. */
const CONTENT_IN_CUSTOM_XML = wordsOf('Sources DataMashup ink');

export function relationshipOf(element: Element): Relationship {
  const type = element.get('Type');
  return {
    id: element.get('Id'),
    kind: type.slice(type.lastIndexOf('/') + 1),
    isStandard: STANDARD_TYPE.test(type),
    target: element.get('Target'),
    isExternal: element.get('TargetMode') === 'External',
  };
}

export const relationshipsKey = (key: string): string => key.replace(/[^/]*$/, '_rels/$&.rels');

async function relationshipsOf(key: string, parts: Parts): Promise<Relationship[]> {
  const relationships: Relationship[] = [];
  await parts.read(relationshipsKey(key), (element) => {
    if (element.local !== 'Relationship') return;
    if (element.depth !== 1) throw damaged('The document has a relationship inside another');
    if (!element.get('Id')) throw damaged('The document has a relationship without an id');
    relationships.push(relationshipOf(element));
  });
  return relationships;
}

/** The part need not be XML at all. */
const isContent = (key: string, parts: Parts): Promise<boolean | undefined> =>
  passingOver(
    parts.some(key, ({ depth, local }) => depth === 0 && CONTENT_IN_CUSTOM_XML.has(local)),
  );

/** Gives nothing for a package that is no Office document. */
export async function planPackage(
  parts: Parts,
  job: Job,
  keepsCore: boolean,
): Promise<Plan | undefined> {
  const atRoot = await relationshipsOf('', parts);
  if (!atRoot.some(({ kind }) => MAIN_KINDS.has(kind))) return undefined;
  if (parts.keys.some((key) => /^_xmlsignatures\/sig[^/]*\.xml$/.test(key)))
    throw signed('document');

  const plan: Plan = { kinds: new Map([['', '']]), droppedIds: new Map() };
  for (const key of plan.kinds.keys()) {
    const dropped = new Set<string>();
    for (const link of key === '' ? atRoot : await relationshipsOf(key, parts)) {
      const target = pathKey(resolvePath(key, link.target));
      const metadata = Object.hasOwn(METADATA_KINDS, link.kind)
        ? METADATA_KINDS[link.kind]
        : undefined;
      const isKept =
        key === ''
          ? KEPT_AT_ROOT.has(link.kind) || (keepsCore && link.kind === 'core-properties')
          : link.isStandard &&
            (!metadata || (link.kind === 'customXml' && (await isContent(target, parts))));
      if (!isKept) {
        dropped.add(link.id);
        job.note(metadata ?? 'other', link.isExternal ? link.target : undefined);
      } else if (!link.isExternal && parts.has(target) && !plan.kinds.has(target)) {
        plan.kinds.set(target, link.kind);
      }
    }
    plan.droppedIds.set(key, dropped);
  }
  if (![...plan.kinds.values()].some((kind) => MAIN_KINDS.has(kind)))
    throw damaged('The document lacks its main part');
  return plan;
}
