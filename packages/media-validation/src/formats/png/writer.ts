import crc32 from 'crc-32';
import { asU16be, asU32be, join, lengthOf, type Part } from '../../join.ts';

export function pngChunk(type: string, ...payload: Part[]): Uint8Array {
  const chunk = join([asU32be(lengthOf(payload)), type, ...payload, asU32be(0)]);
  chunk.set(asU32be(crc32.buf(chunk.subarray(4, -4))), chunk.length - 4);
  return chunk;
}

const ADLER_MODULUS = 65_521;
const MAX_BLOCK_BYTES = 0xffff;

/** A zlib stream without compression (RFC 1950 and 1951). A library's could change with its version. */
function stored(data: Uint8Array): Part[] {
  const parts: Part[] = [[0x78, 0x01]];
  for (let at = 0; at < data.length; at += MAX_BLOCK_BYTES) {
    const block = data.subarray(at, at + MAX_BLOCK_BYTES);
    const lengths = [block.length, ~block.length].flatMap((length) => asU16be(length).reverse());
    parts.push([Number(at + block.length === data.length), ...lengths], block);
  }
  let [sum, sumOfSums] = [1, 0];
  for (const byte of data) {
    sum = (sum + byte) % ADLER_MODULUS;
    sumOfSums = (sumOfSums + sum) % ADLER_MODULUS;
  }
  return [...parts, asU16be(sumOfSums), asU16be(sum)];
}

/** The payload of an iCCP chunk, which is the same bytes for the same profile. */
export const profilePayload = (profile: Uint8Array): Uint8Array =>
  join(['ICC\0\0', ...stored(profile)]);
