// sharp applies only a profile that is inside its input. For bare pixels, a TIFF is only a header
// before them, so one small file serves strip after strip and leaves no copies to collect.
import type { Pixels } from '@buzz/media-validation/codec';
import { endianness } from 'node:os';
import { decodeOriginal, inColours, type Drawing } from './redraw.ts';

const STRIP_PIXELS = 1_000_000;
const HEADER_BYTES = 256;
const [LONG, UNDEFINED] = [4, 7];

/** In this machine's byte order, as the samples are. They follow it, and the profile follows them. */
function tiffHeader(strip: Pixels, profileAt: number, profileBytes: number): Uint8Array {
  const { data, width, height, channels, premultiplied } = strip;
  const fields: [tag: number, value: number, type?: number, count?: number][] = [
    [256, width],
    [257, height],
    [258, 8 * data.BYTES_PER_ELEMENT],
    [262, 2], // RGB
    [273, HEADER_BYTES],
    [277, channels],
    [279, data.byteLength],
  ];
  if (channels === 4) fields.push([338, premultiplied ? 1 : 2]);
  fields.push([34675, profileAt, UNDEFINED, profileBytes]);

  const header = new DataView(new ArrayBuffer(HEADER_BYTES));
  const isLittle = endianness() === 'LE';
  header.setUint16(0, isLittle ? 0x4949 : 0x4d4d);
  header.setUint16(2, 42, isLittle);
  header.setUint32(4, 8, isLittle);
  header.setUint16(8, fields.length, isLittle);
  for (const [index, [tag, value, type = LONG, count = 1]] of fields.entries()) {
    const at = 10 + 12 * index;
    header.setUint16(at, tag, isLittle);
    header.setUint16(at + 2, type, isLittle);
    header.setUint32(at + 4, count, isLittle);
    header.setUint32(at + 8, value, isLittle);
  }
  return new Uint8Array(header.buffer);
}

/** Converted strips wait to be collected. */
export const memoryToRecolour = ({ width, height, channels }: Omit<Pixels, 'data'>): number =>
  width * height * channels;

/**
 * Converts the colours of bare pixels to 8 bits, writing over the pixels themselves.
 * `redraw` would hold two more copies of the whole picture for it.
 */
export async function recolourInPlace(drawing: Drawing): Promise<Drawing> {
  const { source, profile, convertsColours } = drawing;
  if (source instanceof Uint8Array || !convertsColours || !profile) return drawing;
  const { data, width, height, channels } = source;
  const [rows, rowLength] = [Math.min(height, Math.ceil(STRIP_PIXELS / width)), width * channels];
  const profileAt = HEADER_BYTES + rows * rowLength * data.BYTES_PER_ELEMENT;
  const tiff = new Uint8Array(profileAt + profile.length);
  tiff.set(profile, profileAt);

  const converted = new Uint8Array(data.buffer, data.byteOffset, data.length);
  for (let top = 0; top < height; top += rows) {
    const samples = data.subarray(top * rowLength, (top + rows) * rowLength);
    const strip = { ...source, data: samples, height: samples.length / rowLength };
    tiff.set(tiffHeader(strip, profileAt, profile.length));
    tiff.set(new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength), HEADER_BYTES);
    const pixels = await decodeOriginal(tiff, (image) =>
      inColours(image, drawing).raw().toBuffer(),
    );
    converted.set(pixels, top * rowLength);
  }
  const recoloured = { ...source, data: converted, premultiplied: false };
  return { ...drawing, source: recoloured, convertsColours: false, isDeep: false };
}
