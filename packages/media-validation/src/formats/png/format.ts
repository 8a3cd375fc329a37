import { hasAscii, u32be, u8 } from '../../bytes.ts';
import { imageFormat } from '../../images/format.ts';
import { checkPng } from './policy.ts';
import { PNG_SIGNATURE } from './reader.ts';

const ALPHA_CHANNEL = 4;

function searchedBytes(file: Uint8Array): number {
  let canHide = (u8(file, 25) & ALPHA_CHANNEL) !== 0;
  for (
    let at = PNG_SIGNATURE.length;
    !canHide && at < file.length && !hasAscii(file, at + 4, 'IDAT');
    at += 12 + u32be(file, at)
  )
    canHide = hasAscii(file, at + 4, 'tRNS') || hasAscii(file, at + 4, 'acTL');
  return canHide ? 4 * u32be(file, 16) * u32be(file, 20) : 0;
}

export const png = imageFormat({
  name: 'PNG',
  types: [{ mimeType: 'image/png', ext: 'png' }],
  hasSignature: (head) => hasAscii(head, 0, PNG_SIGNATURE),
  hasBinarySignature: true,
  searchedBytes,
  check: checkPng,
  loadTakeApart: async () => (await import('./clean.ts')).takeApartPng,
});
