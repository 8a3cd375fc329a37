import { hasAscii } from '../../bytes.ts';
import { readChunkHeader, RIFF_HEADER_BYTES } from '../../containers/riff.ts';
import { imageFormat } from '../../images/format.ts';
import { checkWebp } from './policy.ts';
import { losslessSize, storedSize } from './reader.ts';

/** libwebp holds a picture twice as it decodes it, and more as it encodes it. */
const BYTES_PER_PIXEL = 16;

function searchedBytes(file: Uint8Array): number {
  const { type, start, end } = readChunkHeader(file, RIFF_HEADER_BYTES);
  if (type === 'VP8 ') return 0;
  const payload = file.subarray(start, end);
  const { width, height } = type === 'VP8L' ? losslessSize(payload) : storedSize(payload, 4);
  return BYTES_PER_PIXEL * width * height;
}

export const webp = imageFormat({
  name: 'WebP',
  types: [{ mimeType: 'image/webp', ext: 'webp' }],
  hasSignature: (head) => hasAscii(head, 0, 'RIFF') && hasAscii(head, 8, 'WEBP'),
  searchedBytes,
  check: checkWebp,
  loadTakeApart: async () => (await import('./clean.ts')).takeApartWebp,
});
