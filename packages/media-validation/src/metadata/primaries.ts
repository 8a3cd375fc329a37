export type Vector = readonly [number, number, number];
/** Three rows. */
export type Matrix = readonly [Vector, Vector, Vector];
type Chromaticity = readonly [x: number, y: number];
export type Gamut = readonly [
  red: Chromaticity,
  green: Chromaticity,
  blue: Chromaticity,
  white: Chromaticity,
];

export const D65: Chromaticity = [0.3127, 0.329];
// prettier-ignore
export const BT709: Gamut = [[0.64, 0.33], [0.3, 0.6], [0.15, 0.06], D65];
// prettier-ignore
export const P3: Gamut = [[0.68, 0.32], [0.265, 0.69], [0.15, 0.06], D65];
// prettier-ignore
export const BT2020: Gamut = [[0.708, 0.292], [0.17, 0.797], [0.131, 0.046], D65];
// prettier-ignore
const SMPTE170: Gamut = [[0.63, 0.34], [0.31, 0.595], [0.155, 0.07], D65];

/** By the code points of ITU-T H.273. */
// prettier-ignore
export const GAMUTS: Record<number, Gamut> = {
  1: BT709,
  2: BT709,
  4: [[0.67, 0.33], [0.21, 0.71], [0.14, 0.08], [0.31, 0.316]],
  5: [[0.64, 0.33], [0.29, 0.6], [0.15, 0.06], D65],
  6: SMPTE170,
  7: SMPTE170,
  9: BT2020,
  11: [[0.68, 0.32], [0.265, 0.69], [0.15, 0.06], [0.314, 0.351]],
  12: P3,
  22: [[0.63, 0.34], [0.295, 0.605], [0.155, 0.077], D65],
};

export const D50: Vector = [0.9642, 1, 0.8249];

const BRADFORD: Matrix = [
  [0.8951, 0.2664, -0.1614],
  [-0.7502, 1.7135, 0.0367],
  [0.0389, -0.0685, 1.0296],
];

const each = <T>(make: (index: 0 | 1 | 2) => T): [T, T, T] => [make(0), make(1), make(2)];
const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const apply = (matrix: Matrix, vector: Vector): Vector => each((row) => dot(matrix[row], vector));
const toXyz = ([x, y]: Chromaticity): Vector => [x / y, 1, (1 - x - y) / y];

function determinant([a, b, c]: Matrix): number {
  return dot(a, [b[1] * c[2] - b[2] * c[1], b[2] * c[0] - b[0] * c[2], b[0] * c[1] - b[1] * c[0]]);
}

/** The weights with which three vectors add up to a fourth, by Cramer's rule. */
function weightsOf(vectors: Matrix, sum: Vector): Vector {
  return each(
    (at) => determinant(each((row) => (row === at ? sum : vectors[row]))) / determinant(vectors),
  );
}

function adaptToD50(xyz: Vector, white: Vector): Vector {
  const [cones, from, to] = [apply(BRADFORD, xyz), apply(BRADFORD, white), apply(BRADFORD, D50)];
  const columns = each((column) => each((row) => BRADFORD[row][column]));
  return weightsOf(
    columns,
    each((cone) => (cones[cone] * to[cone]) / from[cone]),
  );
}

/** The XYZ of red, green and blue as an ICC profile states them. */
export function colorantsOf(gamut: Gamut): Matrix {
  const white = toXyz(gamut[3]);
  const directions = each((colour) => toXyz(gamut[colour]));
  const weights = weightsOf(directions, white);
  return each((colour) =>
    adaptToD50(
      each((axis) => directions[colour][axis] * weights[colour]),
      white,
    ),
  );
}

/** The matrix that takes colours from the gamut's own white to D50. */
export function adaptationOf([, , , white]: Gamut): Matrix {
  const columns = each((axis) =>
    adaptToD50(
      each((other) => Number(other === axis)),
      toXyz(white),
    ),
  );
  return each((row) => each((column) => columns[column][row]));
}
