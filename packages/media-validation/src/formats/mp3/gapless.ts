import { ascii, u16be, u32be, u8 } from '../../bytes.ts';
import { asU16be, asU32be, join, writeParts } from '../../join.ts';
import { frameAt, hasXingHeader, type Frame } from './reader.ts';

// Encoders add silence at both ends, and say how much in one of two ways, so that players can drop it.

const LAME_BYTES = 36;
/** Players trust the numbers only after one of the names that they know. */
const KNOWN_ENCODERS = /^(?:LAME|Lav[cf])/;
const ENCODER = 'LAME3.100';
/** The frame count, the byte count, the seek table and the quality, each there if its flag is set. */
const XING_FIELD_BYTES = [4, 4, 100, 4];

/** A first frame that holds no sound, with Xing's header and usually LAME's after it. */
export interface InfoFrame extends Frame {
  /** The frame as we write it: its numbers, and zeros. */
  plain: Uint8Array;
  addedSamples: number;
}

function crc16(bytes: Uint8Array): number {
  let value = 0;
  for (const byte of bytes) {
    value ^= byte;
    for (let bit = 0; bit < 8; bit++) value = (value >> 1) ^ (value & 1 ? 0xa001 : 0);
  }
  return value;
}

export function readInfoFrame(bytes: Uint8Array): InfoFrame | undefined {
  const frame = frameAt(bytes, 0);
  if (!frame || !hasXingHeader(bytes, 0)) return undefined;
  const { bodyAt, length } = frame;
  const flags = u32be(bytes, bodyAt + 4);
  const present = XING_FIELD_BYTES.filter((_, index) => flags & (1 << index));
  const lameAt = present.reduce((at, fieldBytes) => at + fieldBytes, bodyAt + 8);
  if (lameAt > length || length > bytes.length) return undefined;

  const plain = new Uint8Array(length);
  // Without a checksum, which would have to cover the side information.
  writeParts(plain, 0, [[0xff, u8(bytes, 1) | 1], bytes.subarray(2, 4)]);
  writeParts(plain, bodyAt, [
    bytes.subarray(bodyAt, bodyAt + 4),
    asU32be(flags & 0xf),
    bytes.subarray(bodyAt + 8, lameAt),
  ]);
  if (lameAt + LAME_BYTES > length || !KNOWN_ENCODERS.test(ascii(bytes, lameAt, 4)))
    return { ...frame, plain, addedSamples: 0 };

  writeParts(plain, lameAt, [ENCODER]);
  // The delay and the padding, twelve bits each. Then the sound's length and checksum.
  plain.set(bytes.subarray(lameAt + 21, lameAt + 24), lameAt + 21);
  plain.set(bytes.subarray(lameAt + 28, lameAt + 34), lameAt + 28);
  plain.set(asU16be(crc16(plain.subarray(0, lameAt + 34))), lameAt + 34);
  const addedSamples = (u16be(bytes, lameAt + 21) >> 4) + (u16be(bytes, lameAt + 22) & 0xfff);
  return { ...frame, plain, addedSamples };
}

/** iTunes says it in a comment. This gives an ID3 tag with those twelve numbers and nothing else. */
export function itunesTagOf(comment: string): Uint8Array | undefined {
  const numbers = /iTunSMPB[\0 ]+((?:[\dA-F]{8} ){3}[\dA-F]{16}(?: [\dA-F]{8}){0,8})/.exec(comment);
  if (!numbers) return undefined;
  const body = `\0engiTunSMPB\0 ${(numbers[1] ?? '').padEnd(115, ' 00000000')}`;
  const tagBytes = 10 + body.length;
  const header = ['ID3\x03\0\0', [0, 0, tagBytes >> 7, tagBytes & 0x7f]];
  return join([...header, 'COMM', asU32be(body.length), '\0\0', body]);
}
