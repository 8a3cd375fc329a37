import type { ImageJob } from '@buzz/media-validation/codec';
import { decode, ORIGINAL } from '../decoder.ts';

const EOI_BYTES = 2;
/** The last byte of a scan may be only a stuffed zero. */
const NEEDED_BYTES = 2;

const decodes = (image: Uint8Array): Promise<boolean> =>
  decode(image, (input) => input.stats(), ORIGINAL).then(
    () => true,
    () => false,
  );

/**
 * Whether a picture that had no end marker is whole, with nothing after it. A JPEG's scan does not
 * state its length, so one that decodes without its last bytes has some trailer in it.
 */
export async function endsExactly({ source, coding }: ImageJob): Promise<boolean> {
  if (!(await decodes(source))) return false;
  if (coding.format !== 'jpeg') return true;
  const shortened = [source.subarray(0, -EOI_BYTES - NEEDED_BYTES), source.subarray(-EOI_BYTES)];
  return !(await decodes(Buffer.concat(shortened)));
}
