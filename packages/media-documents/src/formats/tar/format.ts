import { documentFormat } from '../../format.ts';
import { isHeader } from './header.ts';

const TAR = { mimeType: 'application/x-tar', ext: 'tar' };

export const tar = documentFormat({
  name: 'tar',
  types: { [TAR.ext]: TAR.mimeType },
  // An archive starts with its first member's name, which can spell any other signature.
  recognise: (head) => (isHeader(head) ? TAR : undefined),
  loadHandler: () => import('./handler.ts'),
});
