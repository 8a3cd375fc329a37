import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { noteXmp, readAll } from '@buzz/media-validation/format';
import { cleanDataUris, searchDataUris } from '../../containers/data-uris.ts';
import { editXml, narrowed, type XmlRules } from '../../containers/xml/editor.ts';
import type { Attribute, Element } from '../../containers/xml/element.ts';
import { searchXmp } from '../../inside.ts';
import type { Job } from '../../job.ts';
import { damaged } from '../../limits.ts';
import { readWhole } from '../../sources.ts';
import {
  fileNameOf,
  includesAscii,
  isLocalPath,
  isTellingPath,
  namesHomeFolder,
} from '../../text.ts';

/** What a browser draws. Any other namespace is an editor's own. */
const NAMESPACES = new Set([
  'http://www.w3.org/2000/svg',
  'http://www.w3.org/1999/xlink',
  'http://www.w3.org/1999/xhtml',
  'http://www.w3.org/1998/Math/MathML',
  'http://www.w3.org/2001/xml-events',
  'http://www.w3.org/XML/1998/namespace',
  '',
]);

const KEPT_INSTRUCTION = /^<\?xml(?:-stylesheet)?\s/;
/** A title or description is read aloud to the blind, unless an editor filled it in. */
const EDITORS_WORDS =
  /^(?:Created|Generated|Produced|Made) (?:with|by|using|in) |\.(?:svg|ai|eps|pdf|png|cdr|vsdx?|sketch)$/i;

const isForeign = (element: Element, name: string): boolean =>
  !NAMESPACES.has(element.namespaceOf(name) ?? '');

function isEditorsAttribute(
  element: Element,
  { name, value }: Pick<Attribute, 'name' | 'value'>,
): boolean {
  if (name.startsWith('xmlns:')) return !NAMESPACES.has(value);
  // draw.io keeps its whole source there, with the browser and the time.
  if (name === 'content') return element.depth === 0;
  return name === 'xml:base' ? isLocalPath(value) : name.includes(':') && isForeign(element, name);
}

function cleanElement(element: Element, job: Job): void {
  const { local } = element;
  if (local === 'metadata' || (element.depth > 0 && isForeign(element, element.name))) {
    job.note('other');
    return element.remove();
  }
  if (local === 'title' || local === 'desc') {
    const text = element.text.trim();
    if (EDITORS_WORDS.test(text) || namesHomeFolder(text)) {
      job.note('software', text);
      return element.remove();
    }
  }
  for (const attribute of element.attributes) {
    if (!/:|^(?:href|src|content|data-.*)$/.test(attribute.name)) continue;
    const { name, value } = attribute;
    if (isEditorsAttribute(element, { name, value })) {
      if (/docname|docbase|filename|absref/.test(name)) job.note('path', value);
      else if (attribute.local === 'version') job.note('software', value);
      else job.note('other');
      attribute.remove();
    } else if (isTellingPath(value)) {
      attribute.value = fileNameOf(value, job.note);
    }
  }
}

export async function clean(source: ByteSource, job: Job): Promise<ByteSource> {
  const bytes = narrowed(await readWhole(source, 'SVG'));
  // Sniffing overlooks zeros, and XML allows none. Some editors end the file with one.
  if (bytes.subarray(0, bytes.lastIndexOf(0x3e)).includes(0))
    throw damaged('The drawing has a zero byte in its markup');
  if (includesAscii(bytes, '<rdf:RDF')) noteXmp(bytes, job.note);
  let root: string | undefined;
  const rules: XmlRules = {
    element(element) {
      root ??= element.local;
      cleanElement(element, job);
    },
    aside(text) {
      if (KEPT_INSTRUCTION.test(text)) return true;
      job.note('text', text.replace(/^<!--|-->$/g, ''));
      return false;
    },
  };
  const drawing = await editXml(toByteSource(bytes), job, rules);
  // Sniffing reads a damaged prolog in its own way.
  if (root?.toLowerCase() !== 'svg')
    throw damaged('The drawing does not start with an svg element');
  return cleanDataUris(await readAll(drawing), job);
}

export async function search(source: ByteSource, job: Job): Promise<void> {
  const bytes = narrowed(await readWhole(source, 'SVG'));
  if (includesAscii(bytes, '<rdf:RDF')) searchXmp(bytes);
  await searchDataUris(bytes, job);
}
