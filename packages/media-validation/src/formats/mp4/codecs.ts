import { u16be, u8 } from '../../bytes.ts';

export const NAL = { sei: 6, sequence: 7, picture: 8, filler: 12, sequenceExtension: 13 };

/** The length of an avcC record's fields, or Infinity if a parameter set is something else. */
export function avcConfigLength(record: Uint8Array): number {
  const skipSets = (countAt: number, countMask: number, nalType: number): number => {
    let at = countAt + 1;
    for (let left = u8(record, countAt) & countMask; left > 0; left -= 1) {
      if ((u8(record, at + 2) & 0x1f) !== nalType) return Infinity;
      at += 2 + u16be(record, at);
    }
    return at;
  };
  const end = skipSets(skipSets(5, 0x1f, NAL.sequence), 0xff, NAL.picture);
  // Only some writers add the chroma and depth fields of the High profiles.
  return record.length >= end + 4 ? skipSets(end + 3, 0xff, NAL.sequenceExtension) : end;
}

/** The sequence parameter sets of an avcC record. */
export function* sequenceUnits(record: Uint8Array): Generator<Uint8Array> {
  for (let at = 6, left = u8(record, 5) & 0x1f; left > 0 && at < record.length; left -= 1) {
    const end = at + 2 + u16be(record, at);
    if ((u8(record, at + 2) & 0x1f) === NAL.sequence) yield record.subarray(at + 2, end);
    at = end;
  }
}

interface Descriptor {
  body: Uint8Array;
  rest: Uint8Array;
}

/** ISO 14496-1: a tag, then a length in up to four bytes of seven bits. */
function readDescriptor(bytes: Uint8Array | undefined, tag: number): Descriptor | undefined {
  if (bytes?.[0] !== tag) return undefined;
  let length = 0;
  let at = 0;
  do {
    at += 1;
    length = length * 128 + (u8(bytes, at) & 0x7f);
  } while (u8(bytes, at) & 0x80 && at < 4);
  const end = at + 1 + length;
  return end <= bytes.length
    ? { body: bytes.subarray(at + 1, end), rest: bytes.subarray(end) }
    : undefined;
}

const MPEG4_AUDIO = 0x40;
const MPEG2_AAC = [0x66, 0x67, 0x68];
/** Main, LC, SSR, LTP, HE, LD, HE v2, and the escape that ELD and xHE-AAC use. */
const AAC_OBJECT_TYPES = [1, 2, 3, 4, 5, 23, 29, 31];
export const MAX_AUDIO_CONFIG_BYTES = 64;

export interface AudioConfig {
  isAac: boolean;
  /** The descriptors hold the decoder's settings and nothing else. */
  isPlain: boolean;
  /** The kind of stream, its buffer size and its bit rates. */
  stream: Uint8Array;
  settings: Uint8Array;
}

/** A stream's flags announce another stream that it depends on, a URL and a clock. */
function afterOptionalFields(body: Uint8Array): Uint8Array {
  const flags = u8(body, 2);
  const urlAt = flags & 0x80 ? 5 : 3;
  return body.subarray(urlAt + (flags & 0x40 ? 1 + u8(body, urlAt) : 0) + (flags & 0x20 ? 2 : 0));
}

export function readAudioConfig(esds: Uint8Array = new Uint8Array()): AudioConfig {
  const outer = readDescriptor(esds.subarray(4), 0x03);
  const decoder = readDescriptor(outer && afterOptionalFields(outer.body), 0x04);
  const settings = readDescriptor(decoder?.body.subarray(13), 0x05);
  const sync = readDescriptor(decoder?.rest, 0x06);
  const stream = decoder?.body.subarray(0, 13) ?? new Uint8Array();
  if (!outer || !decoder || !settings) {
    return { isAac: false, isPlain: true, stream, settings: new Uint8Array() };
  }

  const indication = u8(stream, 0);
  const hasOptionalFields = (u8(outer.body, 2) & 0xe0) !== 0;
  const leftOver = outer.rest.length + settings.rest.length + (sync ?? decoder).rest.length;
  return {
    isAac:
      MPEG2_AAC.includes(indication) ||
      (indication === MPEG4_AUDIO && AAC_OBJECT_TYPES.includes(u8(settings.body, 0) >> 3)),
    isPlain:
      !hasOptionalFields &&
      leftOver === 0 &&
      (sync?.body.length ?? 0) <= 1 &&
      settings.body.length <= MAX_AUDIO_CONFIG_BYTES,
    stream,
    settings: settings.body,
  };
}
