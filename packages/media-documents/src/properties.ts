import type { Removed } from '@buzz/media-validation/clean';
import type { NoteRemoval } from '@buzz/media-validation/format';

/** PDF, Office, OpenDocument and EPUB name their properties much alike. This decides only the report. */
const KINDS: [RegExp, Removed][] = [
  [/author|creator|modifiedby|printed-by|company|manager|contributor|publisher|rights/i, 'author'],
  [/date|created|modified|printed/i, 'time'],
  [/producer|generator/i, 'software'],
  [/title|subject|description|keyword|category/i, 'text'],
  [/template|hyperlinkbase|filename/i, 'path'],
  [/printer/i, 'printer'],
  [/identifier|rsid|^id$/i, 'identifier'],
];

export function noteProperty(name: string, value: string, note: NoteRemoval): void {
  const kind = KINDS.find(([pattern]) => pattern.test(name))?.[1];
  if (kind && value.trim() !== '') note(kind, value);
  else note('other');
}
