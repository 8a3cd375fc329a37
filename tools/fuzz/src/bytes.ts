export type Piece = Uint8Array | string | readonly number[];

function bytesOf(piece: Piece): Uint8Array {
  if (typeof piece === 'string') return Buffer.from(piece, 'latin1');
  return piece instanceof Uint8Array ? piece : Buffer.from(piece);
}

export const concat = (pieces: readonly Piece[]): Buffer => Buffer.concat(pieces.map(bytesOf));
export const bytes = (...pieces: Piece[]): Buffer => concat(pieces);

export const u16be = (value: number): number[] => [(value >>> 8) & 0xff, value & 0xff];
export const u32be = (value: number): number[] => [...u16be(value >>> 16), ...u16be(value)];
export const u16le = (value: number): number[] => u16be(value).reverse();
export const u32le = (value: number): number[] => u32be(value).reverse();

export function overwritten(original: Uint8Array, at: number, ...pieces: Piece[]): Buffer {
  const copy = Buffer.from(original);
  concat(pieces).copy(copy, at);
  return copy;
}
