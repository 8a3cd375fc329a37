// LibreOffice fills these fields from the properties even when they are locked, so a property that
// a page shows has to stay. It gives away no more than the page does.
import type { Parts } from '../../containers/zip/parts.ts';
import { readWhole } from '../../sources.ts';
import { includesAscii } from '../../text.ts';

const PROPERTIES_BY_FIELD = new Map([
  ['TITLE', 'title'],
  ['SUBJECT', 'subject'],
  ['KEYWORDS', 'keywords'],
  ['COMMENTS', 'description'],
]);
const PAGE_PART = /^word\/(?:document|header|footer)\d*\.xml$/;

/** The core properties that a field of a Word document shows. */
export async function shownProperties(parts: Parts): Promise<Set<string>> {
  const shown = new Set<string>();
  for (const key of parts.keys.filter((each) => PAGE_PART.test(each))) {
    const content = await parts.open(key);
    const bytes = content ? await readWhole(content, 'XML') : new Uint8Array();
    if (![...PROPERTIES_BY_FIELD.keys()].some((field) => includesAscii(bytes, field))) continue;
    await parts.read(key, (element) => {
      if (element.local !== 'instrText' && element.local !== 'fldSimple') return;
      const code = element.local === 'fldSimple' ? element.get('instr') : element.text;
      const property = PROPERTIES_BY_FIELD.get(/\w+/.exec(code)?.[0] ?? '');
      if (property) shown.add(property);
    });
  }
  return shown;
}
