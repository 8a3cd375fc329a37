import { encode } from 'blurhash';

/** Twelve components need no more pixels than this, and the encoder's cost grows with each. */
const EDGE = 32;

/** 4x3 components, of RGB pixels. They are averaged here, as a call to sharp takes ten times as long. */
export function blurhashOf(rgb: Uint8Array, width: number, height: number): string {
  const scale = Math.min(1, EDGE / Math.max(width, height));
  const [columns, rows] = [Math.ceil(width * scale), Math.ceil(height * scale)];
  // The fourth of each cell counts its pixels.
  const sums = new Uint32Array(columns * rows * 4);
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.floor((y * rows) / height) * columns;
    for (let x = 0; x < width; x++) {
      const cell = (row + Math.floor((x * columns) / width)) * 4;
      for (let to = cell; to < cell + 3; to++) sums[to] = (sums[to] ?? 0) + (rgb[at++] ?? 0);
      sums[cell + 3] = (sums[cell + 3] ?? 0) + 1;
    }
  }
  const means = Uint8ClampedArray.from(sums, (sum, at) => sum / (sums[at | 3] ?? 1));
  return encode(means, columns, rows, 4, 3);
}
