import type { Dimensions } from '../../../verdict.ts';
import { Bits, unescape } from './bits.ts';

const HIGH_PROFILES = [44, 83, 86, 100, 110, 118, 122, 128, 134, 135, 138, 139, 244];
const CUSTOM_ASPECT = 255;

/** What is needed of a sequence parameter set (H.264 section 7.3.2.1 and annex E). */
export interface Sequence extends Dimensions {
  /** Only the High profiles state these. */
  format: { chroma: number; extraLumaBits: number; extraChromaBits: number } | undefined;
  /** Where a picture timing message has its picture structure, if it has one. */
  structureAtBit: number | undefined;
}

function skipScalingList(bits: Bits, length: number): void {
  for (let index = 0, scale = 8; index < length && scale !== 0; index += 1) {
    const code = bits.code();
    scale = (scale + (code % 2 ? (code + 1) / 2 : -code / 2)) & 0xff;
  }
}

function readFormat(bits: Bits): Sequence['format'] {
  const chroma = bits.code();
  if (chroma === 3) bits.flag();
  const format = { chroma, extraLumaBits: bits.code(), extraChromaBits: bits.code() };
  bits.flag();
  const lists = bits.flag() ? (chroma === 3 ? 12 : 8) : 0;
  for (let list = 0; list < lists; list += 1) {
    if (bits.flag()) skipScalingList(bits, list < 6 ? 16 : 64);
  }
  return format;
}

function skipPictureOrder(bits: Bits): void {
  const kind = bits.code();
  if (kind === 0) bits.code();
  if (kind !== 1) return;
  bits.flag();
  bits.skipCodes(2);
  bits.skipCodes(bits.code());
}

function readSize(bits: Bits, chroma: number): Dimensions {
  const width = (bits.code() + 1) * 16;
  const fieldHeight = (bits.code() + 1) * 16;
  const fields = bits.flag() ? 1 : 2;
  bits.read(fields);
  const isCropped = bits.flag();
  const margins = (): number => (isCropped ? bits.code() + bits.code() : 0);
  return {
    width: width - margins() * (chroma === 1 || chroma === 2 ? 2 : 1),
    height: (fieldHeight - margins() * (chroma === 1 ? 2 : 1)) * fields,
  };
}

/** The width of the two delays that open a picture timing message, if the stream models a buffer. */
function readDelayBits(bits: Bits): number | undefined {
  if (!bits.flag()) return undefined;
  const buffers = Math.min(bits.code() + 1, 32);
  bits.read(8);
  for (let buffer = 0; buffer < buffers; buffer += 1) {
    bits.skipCodes(2);
    bits.flag();
  }
  bits.read(5);
  const delayBits = bits.read(5) + bits.read(5) + 2;
  bits.read(5);
  return delayBits;
}

function readStructurePlace(bits: Bits): number | undefined {
  if (!bits.flag()) return undefined;
  // Aspect ratio, overscan, colour, chroma position and frame rate, each behind a flag.
  if (bits.flag() && bits.read(8) === CUSTOM_ASPECT) bits.read(32);
  if (bits.flag()) bits.flag();
  if (bits.flag() && bits.read(5) % 2 === 1) bits.read(24);
  if (bits.flag()) bits.skipCodes(2);
  if (bits.flag()) bits.read(65);
  const [ofUnits, ofSlices] = [readDelayBits(bits), readDelayBits(bits)];
  const delayBits = ofUnits ?? ofSlices;
  if (delayBits !== undefined) bits.flag();
  return bits.flag() && !bits.isOverrun ? (delayBits ?? 0) : undefined;
}

export function readSequence(unit: Uint8Array): Sequence {
  const bits = new Bits(unescape(unit.subarray(1)));
  const profile = bits.read(24) >> 16;
  bits.code();
  const format = HIGH_PROFILES.includes(profile) ? readFormat(bits) : undefined;
  bits.code();
  skipPictureOrder(bits);
  bits.code();
  bits.flag();
  const size = readSize(bits, format?.chroma ?? 1);
  return { ...size, format, structureAtBit: readStructurePlace(bits) };
}
