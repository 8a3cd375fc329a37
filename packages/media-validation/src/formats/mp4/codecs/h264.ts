import { u16be, u8 } from '../../../bytes.ts';
import type { Dimensions } from '../../../verdict.ts';
import { Bits, unescape } from './bits.ts';
import type { ParameterRecord, SampleFormat, Sequence, UnitCodec, UnitRole } from './units.ts';

const HIGH_PROFILES = [44, 83, 86, 100, 110, 118, 122, 128, 134, 135, 138, 139, 244];
const CUSTOM_ASPECT = 255;

const UNIT = { sei: 6, sequence: 7, picture: 8, filler: 12, sequenceExtension: 13 };
/** H.264 table 7-1. */
const ROLES = new Map<number, UnitRole>([
  ...[1, 2, 3, 4, 5, 19, 20, 21].map((type) => [type, 'slice'] as const),
  ...[9, 10, 11, 13, 14, 15].map((type) => [type, 'structure'] as const),
  [UNIT.sei, 'sei'],
  [UNIT.sequence, 'sequence_set'],
  [UNIT.picture, 'picture_set'],
  [UNIT.filler, 'filler'],
]);

function skipScalingList(bits: Bits, length: number): void {
  for (let index = 0, scale = 8; index < length && scale !== 0; index += 1) {
    const code = bits.code();
    scale = (scale + (code % 2 ? (code + 1) / 2 : -code / 2)) & 0xff;
  }
}

function readFormat(bits: Bits): SampleFormat {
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

/** H.264 section 7.3.2.1 and annex E. */
function readSequence(unit: Uint8Array): Sequence {
  const bits = new Bits(unescape(unit.subarray(1)));
  const profile = bits.read(24) >> 16;
  const id = bits.code();
  const format = HIGH_PROFILES.includes(profile) ? readFormat(bits) : undefined;
  bits.code();
  skipPictureOrder(bits);
  bits.code();
  bits.flag();
  const size = readSize(bits, format?.chroma ?? 1);
  return { id, ...size, format, structureAtBit: readStructurePlace(bits) };
}

/** The length of an avcC record's fields, or Infinity if a parameter set is something else. */
export function h264RecordLength(record: Uint8Array): number {
  const skipSets = (countAt: number, countMask: number, nalType: number): number => {
    let at = countAt + 1;
    for (let left = u8(record, countAt) & countMask; left > 0; left -= 1) {
      if ((u8(record, at + 2) & 0x1f) !== nalType) return Infinity;
      at += 2 + u16be(record, at);
    }
    return at;
  };
  const end = skipSets(skipSets(5, 0x1f, UNIT.sequence), 0xff, UNIT.picture);
  // Only some writers add the chroma and depth fields of the High profiles.
  return record.length >= end + 4 ? skipSets(end + 3, 0xff, UNIT.sequenceExtension) : end;
}

/** ISO/IEC 14496-15 section 5.3.3.1. */
function readRecord(record: Uint8Array): ParameterRecord {
  const units: Uint8Array[] = [];
  let at = 5;
  for (const countMask of [0x1f, 0xff]) {
    const count = u8(record, at) & countMask;
    at += 1;
    for (let left = count; left > 0; left -= 1) {
      const end = at + 2 + u16be(record, at);
      units.push(record.subarray(at + 2, end));
      at = end;
    }
  }
  return { lengthBytes: (u8(record, 4) & 3) + 1, units, end: at };
}

export const H264: UnitCodec = {
  name: 'H.264',
  entryType: 'avc1',
  recordType: 'avcC',
  entryTypes: /^(?:avc[13]|dva[1v])$/,
  headerBytes: 1,
  playableExtraBits: 0,
  roleOf: (unit) => ROLES.get(u8(unit, 0) & 0x1f) ?? 'other',
  layerOf: () => 0,
  readRecord,
  readSequence,
};
