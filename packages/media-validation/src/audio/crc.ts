/** A checksum that takes each byte from its highest bit and starts at zero, as FLAC's and Ogg's do. */
export function crcOf(
  bits: 8 | 16 | 32,
  polynomial: number,
): (bytes: Uint8Array, previous?: number) => number {
  const spare = 32 - bits;
  const table = Int32Array.from({ length: 256 }, (_, byte) => {
    let value = byte << 24;
    for (let bit = 0; bit < 8; bit++) value = (value << 1) ^ (value < 0 ? polynomial << spare : 0);
    return value;
  });
  return (bytes, previous = 0) => {
    let value = previous << spare;
    for (let at = 0; at < bytes.length; at++)
      value = (value << 8) ^ (table[(value >>> 24) ^ (bytes[at] ?? 0)] ?? 0);
    return value >>> spare;
  };
}
