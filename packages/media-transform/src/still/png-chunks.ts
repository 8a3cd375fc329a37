import { crc32, deflateSync } from 'node:zlib';

/** The signature and IHDR. */
const HEADER_BYTES = 33;

export function withChunks(png: Uint8Array, chunks: readonly Uint8Array[]): Uint8Array {
  if (chunks.length === 0) return png;
  return Buffer.concat([png.subarray(0, HEADER_BYTES), ...chunks, png.subarray(HEADER_BYTES)]);
}

/** sharp applies only a profile that is inside its input. */
export function withProfile(png: Uint8Array, profile: Uint8Array): Uint8Array {
  const chunk = Buffer.concat([
    Buffer.from('....iCCPicc\0\0'),
    deflateSync(profile),
    Buffer.alloc(4),
  ]);
  chunk.writeUInt32BE(chunk.length - 12);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return withChunks(png, [chunk]);
}
