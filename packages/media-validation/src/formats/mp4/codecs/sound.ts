import { u8 } from '../../../bytes.ts';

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

/** A version, and Apple's ALACSpecificConfig. */
export const ALAC_CONFIG_BYTES = 28;

/** A dOps box lists its channels unless it uses the plain mapping (Opus in ISOBMFF section 4.3.2). */
export const opusConfigLength = (fields: Uint8Array): number =>
  u8(fields, 10) === 0 ? 11 : 13 + u8(fields, 1);

/** Sound without a picture may also be in these codecs. Each has its settings in the box named. */
export const LONE_SOUND_SETTINGS: ReadonlyMap<string, string> = new Map([
  ['alac', 'alac'],
  ['Opus', 'dOps'],
]);
