import { hasAscii } from '../../bytes.ts';
import { imageFormat } from '../../images/format.ts';
import { checkGif } from './policy.ts';

export const gif = imageFormat({
  name: 'GIF',
  types: [{ mimeType: 'image/gif', ext: 'gif' }],
  hasSignature: (head) => hasAscii(head, 0, 'GIF87a') || hasAscii(head, 0, 'GIF89a'),
  limit: 'gif',
  check: checkGif,
  loadTakeApart: async () => (await import('./clean.ts')).takeApartGif,
});
