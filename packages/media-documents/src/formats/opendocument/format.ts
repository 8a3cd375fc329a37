import { documentFormat } from '../../format.ts';

const OASIS = 'application/vnd.oasis.opendocument';

export const openDocument = documentFormat({
  name: 'OpenDocument',
  types: {
    odt: `${OASIS}.text`,
    ott: `${OASIS}.text-template`,
    ods: `${OASIS}.spreadsheet`,
    ots: `${OASIS}.spreadsheet-template`,
    odp: `${OASIS}.presentation`,
    otp: `${OASIS}.presentation-template`,
    odg: `${OASIS}.graphics`,
    otg: `${OASIS}.graphics-template`,
  },
  loadHandler: () => import('../zip/handler.ts'),
});
