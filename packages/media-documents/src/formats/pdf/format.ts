import { ascii, indexOfAscii } from '@buzz/media-validation/format';
import { documentFormat } from '../../format.ts';

const PDF = { mimeType: 'application/pdf', ext: 'pdf' };

export const pdf = documentFormat({
  name: 'PDF',
  types: { [PDF.ext]: PDF.mimeType },
  // Download scripts put blank lines or their own headers first, and viewers look past them.
  recognise(head) {
    const at = indexOfAscii(head.subarray(0, 1024), '%PDF-');
    return at !== -1 && /^(?:\xef\xbb\xbf)?[\s -~]*%PDF-\d/.test(ascii(head, 0, 1024))
      ? PDF
      : undefined;
  },
  loadHandler: () => import('./handler.ts'),
});
