import { hasAscii } from '../../bytes.ts';
import { imageFormat } from '../../images/format.ts';
import { checkJpeg } from './policy.ts';

export const jpeg = imageFormat({
  name: 'JPEG',
  types: [{ mimeType: 'image/jpeg', ext: 'jpg' }],
  hasSignature: (head) => hasAscii(head, 0, '\xff\xd8\xff'),
  hasBinarySignature: true,
  maxPixels: (policy) => policy.maxJpegPixels,
  check: checkJpeg,
  loadTakeApart: async () => (await import('./clean.ts')).takeApartJpeg,
});
