import { documentFormat } from '../../format.ts';

const OFFICE = 'application/vnd.openxmlformats-officedocument';
const withMacros = (kind: string): string => `application/vnd.ms-${kind}.macroenabled.12`;

export const ooxml = documentFormat({
  name: 'Office',
  types: {
    docx: `${OFFICE}.wordprocessingml.document`,
    dotx: `${OFFICE}.wordprocessingml.template`,
    docm: withMacros('word.document'),
    dotm: withMacros('word.template'),
    xlsx: `${OFFICE}.spreadsheetml.sheet`,
    xltx: `${OFFICE}.spreadsheetml.template`,
    xlsm: withMacros('excel.sheet'),
    xltm: withMacros('excel.template'),
    pptx: `${OFFICE}.presentationml.presentation`,
    potx: `${OFFICE}.presentationml.template`,
    ppsx: `${OFFICE}.presentationml.slideshow`,
    pptm: withMacros('powerpoint.presentation'),
    potm: withMacros('powerpoint.template'),
    ppsm: withMacros('powerpoint.slideshow'),
    vsdx: 'application/vnd.visio',
  },
  loadHandler: () => import('../zip/handler.ts'),
});
