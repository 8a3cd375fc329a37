import { hasAscii } from '@buzz/media-validation/format';
import { documentFormat } from '../../format.ts';

const ZIP = { mimeType: 'application/zip', ext: 'zip' };

export const zip = documentFormat({
  name: 'ZIP',
  types: {
    [ZIP.ext]: ZIP.mimeType,
    jar: 'application/java-archive',
    xpi: 'application/x-xpinstall',
    '3mf': 'model/3mf',
  },
  // A writer that was ready to split the archive leaves one of these marks before it.
  recognise: (head) =>
    ['PK00', 'PK\x07\x08'].some((mark) => hasAscii(head, 0, `${mark}PK\x03\x04`)) ? ZIP : undefined,
  loadHandler: () => import('./handler.ts'),
});
