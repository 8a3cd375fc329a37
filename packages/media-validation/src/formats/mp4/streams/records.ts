// The records of parameter sets, written anew from the sets alone (ISO/IEC 14496-15).

import { u8 } from '../../../bytes.ts';
import { box } from '../../../containers/iso/writer.ts';
import { asU16be, type Part } from '../../../join.ts';
import { unescape } from '../codecs/bits.ts';
import { H264 } from '../codecs/h264.ts';
import { HEVC, hevcTypeOf } from '../codecs/hevc.ts';
import type { UnitCodec } from '../codecs/units.ts';

export interface RecordContents {
  /** The sequence parameter set whose profile the record states. */
  first: Uint8Array;
  units: Uint8Array[];
  lengthBytes: number;
}

/** The general profile, tier and level follow one byte of a sequence parameter set. */
const HEVC_PROFILE_BYTES = 12;
const COMPLETE = 0x80;

const listed = (units: readonly Uint8Array[]): Part[] =>
  units.flatMap((unit) => [asU16be(unit.length), unit]);

function writeAvcRecord({ first, units, lengthBytes }: RecordContents): Uint8Array {
  const sequences = units.filter((unit) => H264.roleOf(unit) === 'sequence_set');
  const pictures = units.filter((unit) => H264.roleOf(unit) === 'picture_set');
  const { format } = H264.readSequence(first);
  return box(
    'avcC',
    [1, u8(first, 1), u8(first, 2), u8(first, 3), 0xfc | (lengthBytes - 1)],
    [0xe0 | sequences.length],
    ...listed(sequences),
    [pictures.length],
    ...listed(pictures),
    format
      ? [0xfc | format.chroma, 0xf8 | format.extraLumaBits, 0xf8 | format.extraChromaBits, 0]
      : [],
  );
}

function writeHevcRecord({ first, units, lengthBytes }: RecordContents): Uint8Array {
  const sequence = unescape(first.subarray(HEVC.headerBytes));
  const {
    chroma = 1,
    extraLumaBits = 0,
    extraChromaBits = 0,
  } = HEVC.readSequence(first).format ?? {};
  const temporalLayers = ((u8(sequence, 0) >> 1) & 7) + 1;
  const isNested = u8(sequence, 0) & 1;
  const types = [...new Set(units.map(hevcTypeOf))].sort((a, b) => a - b);
  const lists = types.flatMap((type) => {
    const ofType = units.filter((unit) => hevcTypeOf(unit) === type);
    const isSei = ofType.some((unit) => HEVC.roleOf(unit) === 'sei');
    return [[(isSei ? 0 : COMPLETE) | type], asU16be(ofType.length), ...listed(ofType)];
  });
  return box(
    'hvcC',
    [1],
    Array.from({ length: HEVC_PROFILE_BYTES }, (_, at) => u8(sequence, 1 + at)),
    // No promise of segments, of parallel decoding or of a frame rate.
    [0xf0, 0, 0xfc, 0xfc | chroma, 0xf8 | extraLumaBits, 0xf8 | extraChromaBits, 0, 0],
    [((temporalLayers & 7) << 3) | (isNested << 2) | (lengthBytes - 1), types.length],
    ...lists,
  );
}

export const writeRecord = (codec: UnitCodec, contents: RecordContents): Uint8Array =>
  (codec === HEVC ? writeHevcRecord : writeAvcRecord)(contents);
