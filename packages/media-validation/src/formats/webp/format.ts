import { hasAscii } from '../../bytes.ts';
import { imageFormat } from '../../images/format.ts';
import { checkWebp } from './policy.ts';

export const webp = imageFormat({
  name: 'WebP',
  types: [{ mimeType: 'image/webp', ext: 'webp' }],
  hasSignature: (head) => hasAscii(head, 0, 'RIFF') && hasAscii(head, 8, 'WEBP'),
  canHidePixels: true,
  check: checkWebp,
});
