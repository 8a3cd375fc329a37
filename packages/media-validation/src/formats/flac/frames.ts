import { crcOf } from '../../audio/crc.ts';
import type { ByteSource } from '../../byte-source.ts';
import { u16be, u8 } from '../../bytes.ts';
import { malformed, Unreadable } from '../../refusal.ts';
import type { Header, StreamInfo } from './reader.ts';

// RFC 9639, section 9. A frame does not state its length, so the last is read through to find its end.

const crc8 = crcOf(8, 0x07);
const crc16 = crcOf(16, 0x8005);

/** The second holds the largest frame there can be, and as much that was cut short or appended. */
const TAIL_BYTES = [1 << 17, 1 << 23];
const MAX_FALSE_STARTS = 20;
const SAMPLE_BITS = [0, 8, 12, 0, 16, 20, 24, 32];

class Bits {
  readonly #bytes: Uint8Array;
  position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get isSpent(): boolean {
    return this.position > this.#bytes.length * 8;
  }

  read(count: number): number {
    let value = 0;
    for (const end = this.position + count; this.position < end; this.position++)
      value = value * 2 + ((u8(this.#bytes, this.position >> 3) >> (7 - (this.position & 7))) & 1);
    return value;
  }

  /** How many zeros come before the next one. */
  readUnary(): number {
    let zeros = 0;
    while (this.read(1) === 0 && !this.isSpent) zeros++;
    return zeros;
  }
}

function skipResidual(bits: Bits, samples: number, order: number): void {
  const parameterBits = 4 + bits.read(2);
  const partitions = 1 << bits.read(4);
  for (let partition = 0; partition < partitions && !bits.isSpent; partition++) {
    const count = Math.max(0, Math.floor(samples / partitions) - (partition === 0 ? order : 0));
    const parameter = bits.read(parameterBits);
    if (parameter === (1 << parameterBits) - 1) {
      const width = bits.read(5);
      bits.position += width * count;
      continue;
    }
    for (let index = 0; index < count; index++) {
      bits.readUnary();
      bits.position += parameter;
    }
  }
}

function skipSubframe(bits: Bits, samples: number, statedBits: number): void {
  const type = bits.read(7);
  const wasted = bits.read(1) ? bits.readUnary() + 1 : 0;
  const sampleBits = Math.max(0, statedBits - wasted);
  if (type < 2) {
    bits.position += sampleBits * (type === 0 ? 1 : samples);
    return;
  }
  const isLinear = type >= 32;
  const order = isLinear ? type - 31 : type & 7;
  bits.position += order * sampleBits;
  if (isLinear) {
    const precision = bits.read(4) + 1;
    bits.position += 5 + order * precision;
  }
  skipResidual(bits, samples, order);
}

function readBlockSamples(bits: Bits, code: number): number {
  if (code === 6 || code === 7) return bits.read(8 * (code - 5)) + 1;
  if (code >= 8) return 1 << code;
  return code === 1 ? 192 : 144 << code;
}

/** Up to seven bytes, coded as UTF-8 is. */
function readCodedNumber(bits: Bits): number {
  let ones = 0;
  while (ones < 7 && bits.read(1) === 1) ones++;
  let value = bits.read(ones === 7 ? 1 : 7 - ones);
  for (let index = 1; index < ones; index++) value = value * 64 + (bits.read(8) & 0x3f);
  return value;
}

interface Frame {
  end: number;
  /** How many the stream has up to this frame's end. */
  samples: number;
}

/** Gives `broken` for a sound header whose frame is cut short or damaged. */
function readFrame(bytes: Uint8Array, info: StreamInfo): Frame | 'broken' | undefined {
  const bits = new Bits(bytes);
  const countsSamples = bits.read(16) & 1;
  const [sizeCode, rateCode, layout] = [bits.read(4), bits.read(4), bits.read(4)];
  const sampleBits = SAMPLE_BITS[bits.read(4) >> 1] || info.sampleBits;
  const number = readCodedNumber(bits);
  const samples = readBlockSamples(bits, sizeCode);
  bits.position += (rateCode === 12 ? 8 : rateCode > 12 ? 16 : 0) + 8;
  if (sizeCode === 0 || layout > 10 || crc8(bytes.subarray(0, bits.position >> 3)) !== 0)
    return undefined;

  // The channel that holds a difference of two has one more bit.
  const sideChannel = [1, 0, 1][layout - 8];
  for (let channel = 0; channel < (layout < 8 ? layout + 1 : 2); channel++)
    skipSubframe(bits, samples, sampleBits + (channel === sideChannel ? 1 : 0));
  const end = Math.ceil(bits.position / 8) + 2;
  if (end > bytes.length || crc16(bytes.subarray(0, end)) !== 0) return 'broken';
  return { end, samples: number * (countsSamples ? 1 : info.blockSamples) + samples };
}

export const startsFrame = (bytes: Uint8Array, at: number): boolean =>
  (u16be(bytes, at) & 0xfffe) === 0xfff8;

/** The last whole frame. */
export async function readLastFrame(
  source: ByteSource,
  { info, framesStart }: Header,
): Promise<Frame> {
  for (const length of TAIL_BYTES) {
    const start = Math.max(framesStart, source.size - length);
    const tail = await source.read(start, source.size - start);
    for (let at = tail.length - 1, failures = 0; at >= 0 && failures < MAX_FALSE_STARTS; at--) {
      if (!startsFrame(tail, at)) continue;
      const frame = readFrame(tail.subarray(at), info);
      if (frame === 'broken') failures++;
      else if (frame) return { ...frame, end: start + at + frame.end };
    }
  }
  const place = { element: 'FLAC sound', offset: framesStart };
  throw new Unreadable(malformed(place, 'does not end in a whole frame'));
}
