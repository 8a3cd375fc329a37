// The metadata that OpenDocument keeps in its properties, its settings and among its content.
import type { XmlRules } from '../../containers/xml/editor.ts';
import type { Element } from '../../containers/xml/element.ts';
import type { Job } from '../../job.ts';
import { noteProperty } from '../../properties.ts';
import {
  fileNameOf,
  isLocalPath,
  isTellingPath,
  namesHomeFolder,
  NO_TIME,
  REMARKS,
  wordsOf,
} from '../../text.ts';

/** The other settings decide the layout. */
const TELLING_SETTING = /^(?:Printer(?:Name|Setup)|Rsid|CurrentDatabase|\w+TableURL$)/;

/** These show a property. Fixed, they keep their text when it is gone. */
const PROPERTY_FIELDS = wordsOf(`initial-creator creator creation-date creation-time description
  user-defined print-time print-date printed-by title subject keywords editing-cycles
  editing-duration modification-time modification-date`);

const isWithin = (element: Element | undefined, local: string, levels: number): boolean =>
  element !== undefined &&
  levels > 0 &&
  (element.local === local || isWithin(element.parent, local, levels - 1));

function overlooked(element: Element): keyof typeof REMARKS | false {
  switch (element.local) {
    case 'annotation':
      return element.name.startsWith('office') && 'comments';
    case 'deletion':
    case 'cell-content-change':
      return 'deletions';
    case 'table-properties':
      return element.get('display') === 'false' && 'hiddenSheets';
    case 'drawing-page-properties':
      return element.get('visibility') === 'hidden' && 'hiddenSlides';
    case 'text-properties':
      return element.get('display') === 'none' && 'hiddenText';
    case 'graphic-properties':
      return /[ (,]0*\.?0*[1-9]/.test(element.get('clip')) && 'cropped';
    case 'p':
    case 'span':
      return isWithin(element.parent, 'notes', 4) && element.text.trim() !== '' && 'notes';
    case 'table-cell':
      return namesHomeFolder(element.get('formula')) && 'homeFolder';
    default:
      return false;
  }
}

function cleanAttributes(element: Element, job: Job): void {
  for (const attribute of element.attributes) {
    if (attribute.local === 'rsid' || attribute.local === 'paragraph-rsid') {
      job.note('identifier');
      attribute.remove();
    } else if (attribute.local === 'href' || attribute.local === 'name') {
      const { value } = attribute;

      // In a package, `../` is the folder that the document is in.
      if (element.local === 'a' ? namesHomeFolder(value) : isTellingPath(value))
        attribute.value = (attribute.local === 'href' ? '../' : '') + fileNameOf(value, job.note);
    }
  }
}

export function markupRules(job: Job, pseudonymOf: (name: string) => string): XmlRules {
  function remove(element: Element, name: string): void {
    noteProperty(name, name === 'PrinterSetup' ? '' : element.text, job.note);
    element.remove();
  }

  return {
    element(element) {
      const { local, parent } = element;
      const remark = overlooked(element);
      if (remark) job.remark(REMARKS[remark]);

      if (parent?.local === 'meta' && parent.depth === 1) {
        // LibreOffice lays a document out by the program that wrote it.
        if (local !== 'generator') remove(element, local);
      } else if (local === 'config-item') {
        const name = element.get('name');
        if (TELLING_SETTING.test(name) || isLocalPath(element.text)) remove(element, name);
      } else if (parent?.local === 'annotation' || parent?.local === 'change-info') {
        if (local === 'creator') element.text = pseudonymOf(element.text);
        else if (local.endsWith('-initials')) element.text = 'A';
        else if (local === 'date-string') remove(element, local);
        else if (local === 'date') {
          if (element.text !== NO_TIME.slice(0, -1)) job.note('time', element.text);
          element.text = NO_TIME.slice(0, -1);
        }
      } else if (element.name.startsWith('text:') && PROPERTY_FIELDS.has(local)) {
        element.put('text:fixed', 'true');
      } else if ((local === 'title' || local === 'desc') && isLocalPath(element.text)) {
        element.text = fileNameOf(element.text, job.note);
      }
      cleanAttributes(element, job);
    },
  };
}
