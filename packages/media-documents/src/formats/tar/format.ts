import { hasAscii } from '@buzz/media-validation/format';
import { documentFormat } from '../../format.ts';

const TAR = { mimeType: 'application/x-tar', ext: 'tar' };

export const tar = documentFormat({
  name: 'tar',
  types: { [TAR.ext]: TAR.mimeType },
  // An archive starts with its first member's name, which can spell any other signature.
  recognise: (head) =>
    head[99] === 0 && ['ustar\x0000', 'ustar  \0'].some((magic) => hasAscii(head, 257, magic))
      ? TAR
      : undefined,
  loadHandler: () => import('./handler.ts'),
});
