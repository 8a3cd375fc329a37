import type { Element } from '../../containers/xml/element.ts';
import type { Job } from '../../job.ts';
import { REMARKS } from '../../text.ts';

const isOff = (value: string): boolean => value === '0' || value === 'false';
const cutsOff = (element: Element, sides: RegExp): boolean =>
  element.attributes.some(({ name, value }) => sides.test(name) && Number.parseFloat(value) > 0);

function overlooked(element: Element, kind: string): keyof typeof REMARKS | false {
  switch (element.local) {
    case 'comment':
    case 'cm':
    case 'CommentEntry':
      return 'comments';
    case 'delText':
    case 'moveFrom':
    case 'oc':
      return 'deletions';
    case 'vanish':
      return element.parent?.parent?.local === 'r' && !isOff(element.get('val')) && 'hiddenText';
    case 'sheet':
      return /hidden/i.test(element.get('state')) && 'hiddenSheets';
    case 'sld':
      return isOff(element.get('show')) && 'hiddenSlides';
    case 't':
      return (
        kind === 'notesSlide' &&
        element.parent?.local === 'r' &&
        element.text.trim() !== '' &&
        'notes'
      );
    case 'srcRect':
      return cutsOff(element, /^[ltrb]$/) && 'cropped';
    case 'imagedata':
      return cutsOff(element, /^crop/) && 'cropped';
    case 'connection':
    case 'DataMashup':
      return 'connections';
    default:
      return false;
  }
}

/** Tells the owner of content that stays and is easy to overlook. */
export function remarkOn(element: Element, { job, kind }: { job: Job; kind: string }): void {
  const remark = overlooked(element, kind);
  if (remark) job.remark(REMARKS[remark]);
}
