// The metadata that Word, Excel, PowerPoint and Visio keep among a document's content.
import type { Removed } from '@buzz/media-validation/clean';
import type { XmlRules } from '../../containers/xml/editor.ts';
import type { Attribute, Element } from '../../containers/xml/element.ts';
import type { Job } from '../../job.ts';
import {
  fileNameOf,
  isLocalPath,
  isPseudonym,
  namesHomeFolder,
  NO_TIME,
  REMARKS,
} from '../../text.ts';
import { remarkOn } from './remarks.ts';

export interface Part {
  job: Job;
  /** The kind of relationship that leads to the part. */
  kind: string;
  droppedIds: ReadonlySet<string>;
  pseudonymOf: (name: string) => string;
  hasMacros: boolean;
}

const REMOVED_ELEMENTS = new Map<string, Removed>([
  ['rsids', 'identifier'],
  ['rsid', 'identifier'],
  ['docId', 'identifier'],
  ['revisionPtr', 'identifier'],
  ['absPath', 'path'],
  ['alternateUrls', 'path'],
  ['mailMerge', 'path'],
  ['saveThroughXslt', 'path'],
  ['webPublishItems', 'path'],
  ['webPublishObjects', 'path'],
  ['htmlPubPr', 'path'],
  ['presenceInfo', 'author'],
  ['reactions', 'author'],
  ['taskDetails', 'author'],
  // Word would empty a content control whose data is gone. Without this, it keeps the text that it shows.
  ['dataBinding', 'other'],
]);

type Treatment =
  | 'person'
  | 'account'
  | 'initials'
  | 'provider'
  | 'time'
  | 'required time'
  | 'id'
  | 'path';

/** By `element attribute`, or by the attribute alone. Both are without their prefixes. */
const TREATMENTS = new Map<string, Treatment>();
const treat = (treatment: Treatment, table: string): void => {
  for (const key of table.split(',')) TREATMENTS.set(key.trim(), treatment);
};
treat(
  'person',
  `author, userName, refreshedBy, cmAuthor name, author name, person displayName, userInfo name,
   author displayName, person name, scenario user, permStart ed, customWorkbookView name, AuthorEntry Name`,
);
treat('account', 'author userId, person userId');
treat('initials', 'initials, AuthorEntry Initials');
treat('provider', 'providerId');
treat(
  'time',
  `date, dateUtc, dT, cm dt, refreshedDate, refreshedDateIso, timeZoneBias, scenario comment,
   CommentEntry EditDate, RefreshableData TimeRefreshed`,
);
treat(
  'required time',
  `moveFromRangeStart date, moveToRangeStart date, header dateTime, userInfo dateTime, cm created,
   reply created, CommentEntry Date, timestamp timeString`,
);
// Other elements' `uid` ties them to threads and views.
treat(
  'id',
  'worksheet uid, workbookView uid, table uid, pivotCacheDefinition uid, AuthorEntry ResolutionID',
);
treat(
  'path',
  'descr, name, title, alt, href, src, sourceFile, odcFile, topic, tag val, docVar val, tooltip',
);

/** Word would show an error for these once the properties are gone. Locked, they keep their text. */
const PROPERTY_FIELD =
  /^\s*(?:AUTHOR|COMMENTS|CREATEDATE|DOCPROPERTY|DOCVARIABLE|EDITTIME|INFO|KEYWORDS|LASTSAVEDBY|PRINTDATE|REVNUM|SAVEDATE|SUBJECT|TEMPLATE|TITLE)\b/i;

/** Starts the name under which a threaded comment is listed among the notes. */
const THREAD_MARK = 'tc=';

/** An extension or an alternative is not valid without its child. */
function removeWithWrapper(element: Element): void {
  const { parent } = element;
  const isAlternative = element.local === 'absPath' && parent?.local === 'Choice';
  const wrapper = isAlternative ? parent.parent : parent?.local === 'ext' ? parent : undefined;
  // Without its root, the part would be empty.
  (wrapper && wrapper.depth > 0 ? wrapper : element).remove();
}

function treatAttribute(element: Element, attribute: Attribute, { job, pseudonymOf }: Part): void {
  const { local } = attribute;
  const treatment = local.startsWith('rsid')
    ? 'id'
    : (TREATMENTS.get(`${element.local} ${local}`) ?? TREATMENTS.get(local));
  switch (treatment) {
    case 'person':
      // Only a personal view is named after its owner.
      if (element.local === 'customWorkbookView' && !element.attribute('personalView')) break;
      attribute.value = pseudonymOf(attribute.value);
      break;
    case 'account':
      attribute.value = pseudonymOf(element.get('name') || element.get('displayName'));
      break;
    case 'initials':
      attribute.value = 'A';
      break;
    case 'provider':
      attribute.value = 'None';
      break;
    case 'time':
      job.note('time', attribute.value);
      attribute.remove();
      break;
    case 'required time':
      if (attribute.value !== NO_TIME) job.note('time', attribute.value);
      attribute.value = NO_TIME;
      break;
    case 'id':
      job.note('identifier');
      attribute.remove();
      break;
    case 'path':
      if (!isLocalPath(attribute.value)) break;
      attribute.value = fileNameOf(attribute.value, job.note);
      // A packed copy of the shape, with the same description.
      element.attribute('gfxdata')?.remove();
      break;
    case undefined:
  }
}

function refersToDropped(element: Element, attribute: Attribute, { droppedIds }: Part): boolean {
  return (
    droppedIds.size > 0 &&
    attribute.name.includes(':') &&
    element.namespaceOf(attribute.name)?.endsWith('/relationships') === true &&
    droppedIds.has(attribute.value)
  );
}

function removalOf(element: Element, part: Part): Removed | undefined {
  if (element.local === 'docVars') return part.hasMacros ? undefined : 'other';
  return element.depth === 0 ? undefined : REMOVED_ELEMENTS.get(element.local);
}

export function markupRules(part: Part): XmlRules {
  const { job } = part;
  const authors = new Set<string>();
  let fieldStart: Element | undefined;

  function seeField(element: Element): void {
    const { local } = element;
    if (local === 'fldChar')
      fieldStart = element.get('fldCharType') === 'begin' ? element : undefined;
    if (local !== 'fldSimple' && local !== 'instrText') return;
    const code = local === 'fldSimple' ? element.get('instr') : element.text;
    if (namesHomeFolder(code)) job.remark(REMARKS.homeFolder);
    const field = local === 'fldSimple' ? element : fieldStart;
    if (!field || !PROPERTY_FIELD.test(code) || (part.hasMacros && /DOCVARIABLE/i.test(code)))
      return;
    field.put(field.name.replace(/[^:]*$/, 'fldLock'), '1');
    fieldStart = undefined;
  }

  /** Excel lists the authors of a sheet's notes, and starts each note with its author's name. */
  function seeNote(element: Element): void {
    if (element.local !== 'author' && element.local !== 't') return;
    const { text } = element;
    const name = text.slice(0, Math.max(0, text.indexOf(':')));
    if (element.local === 't') {
      if (authors.has(name)) element.text = part.pseudonymOf(name) + text.slice(name.length);
    } else if (!text.startsWith(THREAD_MARK)) {
      if (text && !isPseudonym(text)) authors.add(text);
      element.text = part.pseudonymOf(text);
    }
  }

  return {
    element(element) {
      remarkOn(element, part);

      const removal = removalOf(element, part);
      if (removal) {
        job.note(removal, element.get('url'));
        return removeWithWrapper(element);
      }
      seeField(element);
      if (part.kind === 'comments') seeNote(element);
      for (const attribute of element.attributes) {
        if (!refersToDropped(element, attribute, part)) treatAttribute(element, attribute, part);
        else if (element.local === 'pageSetup') attribute.remove();
        else removeWithWrapper(element);
      }
    },
  };
}
