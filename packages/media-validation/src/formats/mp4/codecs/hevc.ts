import { u16be, u8 } from '../../../bytes.ts';
import { Bits, unescape } from './bits.ts';
import { fitsRecord, readMessages } from './sei.ts';
import {
  isParameterSet,
  type ParameterRecord,
  type Sequence,
  type UnitCodec,
  type UnitRole,
} from './units.ts';

const HEADER_BYTES = 2;
/** The fields of an hvcC record before its count of lists (ISO/IEC 14496-15 section 8.3.3.1). */
const RECORD_FIELD_BYTES = 22;
/** A stream has at most 16 video, 16 sequence and 64 picture parameter sets for each layer. */
const MAX_RECORD_UNITS = 512;
const PROFILE_BITS = 88;
const LEVEL_BITS = 8;

/** H.265 table 7-1, from type 32. Dolby Vision uses 62 and 63, which that leaves unspecified. */
const ROLES: UnitRole[] = [
  'video_set',
  'sequence_set',
  'picture_set',
  'structure',
  'structure',
  'structure',
  'filler',
  'sei',
  'sei',
];

export const hevcTypeOf = (unit: Uint8Array): number => (u8(unit, 0) >> 1) & 0x3f;

function roleOf(unit: Uint8Array): UnitRole {
  const type = hevcTypeOf(unit);
  return type <= 9 || (type >= 16 && type <= 21) ? 'slice' : (ROLES[type - 32] ?? 'other');
}

function readRecord(record: Uint8Array): ParameterRecord {
  const units: Uint8Array[] = [];
  let at = RECORD_FIELD_BYTES + 1;
  for (let lists = u8(record, RECORD_FIELD_BYTES); lists > 0; lists -= 1) {
    const count = Math.min(u16be(record, at + 1), MAX_RECORD_UNITS - units.length);
    at += 3;
    for (let left = count; left > 0; left -= 1) {
      const end = at + 2 + u16be(record, at);
      units.push(record.subarray(at + 2, end));
      at = end;
    }
  }
  return { lengthBytes: (u8(record, RECORD_FIELD_BYTES - 1) & 3) + 1, units, end: at };
}

/** H.265 section 7.3.3. */
function skipProfiles(bits: Bits, subLayers: number): void {
  bits.position += PROFILE_BITS + LEVEL_BITS;
  if (subLayers === 0) return;
  let stated = 0;
  for (let layer = 0; layer < subLayers; layer += 1)
    stated += bits.read(1) * PROFILE_BITS + bits.read(1) * LEVEL_BITS;
  bits.position += 2 * (8 - subLayers) + stated;
}

/** H.265 section 7.3.2.2. */
function readSequence(unit: Uint8Array): Sequence {
  const bits = new Bits(unescape(unit.subarray(HEADER_BYTES)));
  skipProfiles(bits, (bits.read(8) >> 1) & 7);
  const [id, chroma] = [bits.code(), bits.code()];
  if (chroma === 3) bits.flag();
  const [width, height] = [bits.code(), bits.code()];
  const isCropped = bits.flag();
  const margins = (): number => (isCropped ? bits.code() + bits.code() : 0);
  return {
    id,
    width: width - margins() * (chroma === 1 || chroma === 2 ? 2 : 1),
    height: height - margins() * (chroma === 1 ? 2 : 1),
    format: { chroma, extraLumaBits: bits.code(), extraChromaBits: bits.code() },
  };
}

function belongsInRecord(unit: Uint8Array): boolean {
  if (roleOf(unit) !== 'sei') return isParameterSet(roleOf(unit));
  const { messages, isWhole } = readMessages(unit.subarray(HEADER_BYTES));
  return isWhole && messages.every(fitsRecord);
}

/** The length of an hvcC record's fields, or undefined if it holds more than a decoder needs. */
export function hevcRecordLength(record: Uint8Array): number | undefined {
  const { units, end } = readRecord(record);
  return units.every(belongsInRecord) ? end : undefined;
}

export const HEVC: UnitCodec = {
  name: 'HEVC (H.265)',
  entryType: 'hvc1',
  recordType: 'hvcC',
  entryTypes: /^(?:hvc1|hev1|dvh[1e])$/,
  headerBytes: HEADER_BYTES,
  playableExtraBits: 2,
  roleOf,
  layerOf: (unit) => (u16be(unit, 0) >> 3) & 0x3f,
  readRecord,
  readSequence,
};
