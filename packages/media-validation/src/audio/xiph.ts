import { hasAscii, u16le, u32le, u8 } from '../bytes.ts';
import { join } from '../join.ts';

/** A codec whose stream opens with a header, a packet of comments and perhaps tables, in Ogg and in WebM. */
export interface XiphCodec {
  name: string;
  ext: string;
  signature: string;
  headerPackets: number;
  commentsSignature: string;
  /** The packet of comments, with no vendor and no comment. */
  noComments: Uint8Array;
  /** How long the first packet has to be. */
  headerLength: (header: Uint8Array) => number;
  sampleRate: (header: Uint8Array) => number;
  /** What a decoder drops at the start. */
  skippedSamples: (header: Uint8Array) => number;
}

/** RFC 7845, section 5. */
export const OPUS: XiphCodec = {
  name: 'Opus',
  ext: 'opus',
  signature: 'OpusHead',
  headerPackets: 2,
  commentsSignature: 'OpusTags',
  noComments: join(['OpusTags', new Uint8Array(8)]),
  headerLength(header) {
    const [channels, family, decoded] = [
      u8(header, 9),
      u8(header, 18),
      u8(header, 19) + u8(header, 20),
    ];
    // Family 3, from RFC 8486, has a matrix in place of a table.
    return family === 0 ? 19 : 21 + channels * (family === 3 ? 2 * decoded : 1);
  },
  sampleRate: () => 48_000,
  skippedSamples: (header) => u16le(header, 10),
};

/** Vorbis I, section 4.2. */
export const VORBIS: XiphCodec = {
  name: 'Vorbis',
  ext: 'ogg',
  signature: '\x01vorbis',
  headerPackets: 3,
  commentsSignature: '\x03vorbis',
  noComments: join(['\x03vorbis', new Uint8Array(8), [1]]),
  headerLength: () => 30,
  sampleRate: (header) => u32le(header, 12),
  skippedSamples: () => 0,
};

export const codecOf = (header: Uint8Array): XiphCodec | undefined =>
  [OPUS, VORBIS].find(({ signature }) => hasAscii(header, 0, signature));

export const FULL_SEGMENT = 255;

/** A packet's length, as bytes that add up to it. The first that is not full ends it. */
export const segmentsOf = ({ length }: Uint8Array): number[] => [
  ...Array.from({ length: Math.floor(length / FULL_SEGMENT) }, () => FULL_SEGMENT),
  length % FULL_SEGMENT,
];
