import { encode } from 'blurhash';

/** Twelve components need no more pixels than this, and the encoder's cost grows with each. */
const EDGE = 32;

/** 4x3 components, of RGB pixels. They are averaged here, as a call to sharp takes ten times as long. */
export function blurhashOf(rgb: Uint8Array, width: number, height: number): string {
  const scale = Math.min(1, EDGE / Math.max(width, height));
  const [columns, rows] = [Math.ceil(width * scale), Math.ceil(height * scale)];
  const means = new Uint8ClampedArray(columns * rows * 4);
  for (let row = 0, cell = 0; row < rows; row++) {
    const [top, bottom] = [startOf(row, rows, height), startOf(row + 1, rows, height)];
    for (let column = 0; column < columns; column++, cell += 4) {
      const [left, right] = [startOf(column, columns, width), startOf(column + 1, columns, width)];
      for (let channel = 0; channel < 3; channel++) {
        let sum = 0;
        for (let y = top; y < bottom; y++)
          for (let x = left; x < right; x++) sum += rgb[3 * (y * width + x) + channel] ?? 0;
        means[cell + channel] = sum / ((bottom - top) * (right - left));
      }
    }
  }
  return encode(means, columns, rows, 4, 3);
}

const startOf = (cell: number, cells: number, pixels: number): number =>
  Math.floor((cell * pixels) / cells);
