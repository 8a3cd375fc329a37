import { hasAscii } from '../../bytes.ts';
import { imageFormat } from '../../images/format.ts';
import { checkPng } from './policy.ts';
import { PNG_SIGNATURE } from './reader.ts';

export const png = imageFormat({
  name: 'PNG',
  types: [{ mimeType: 'image/png', ext: 'png' }],
  hasSignature: (head) => hasAscii(head, 0, PNG_SIGNATURE),
  hasBinarySignature: true,
  canHidePixels: true,
  check: checkPng,
});
