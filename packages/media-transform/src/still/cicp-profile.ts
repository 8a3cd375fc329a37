import type { Cicp } from '@buzz/media-validation/codec';
import { UndecodableImage } from '../decoder.ts';
import { colorantsOf, D50 } from './primaries.ts';
import { TRANSFERS } from './transfers.ts';

const CURVE_POINTS = 4096;
const HEADER_BYTES = 128;

function numbers(values: readonly number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  values.forEach((value, index) => bytes.writeInt32BE(Math.round(value), 4 * index));
  return bytes;
}

const fixed = (values: readonly number[]): Buffer =>
  numbers(values.map((value) => value * 2 ** 16));
const tag = (type: string, ...body: Buffer[]): Buffer =>
  Buffer.concat([Buffer.from(type), Buffer.alloc(4), ...body]);

function assemble(space: string, tags: Record<string, Buffer>): Buffer {
  const entries = Object.entries(tags);
  let end = HEADER_BYTES + 4 + 12 * entries.length;
  const table = entries.flatMap(([name, { length }]) => {
    end += length;
    return [Buffer.from(name), numbers([end - length, length])];
  });
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32BE(end);
  header.write(`\x02\x10\0\0mntr${space}XYZ `, 8);
  header.write('acsp', 36);
  header.set(fixed(D50), 68);
  return Buffer.concat([header, numbers([entries.length]), ...table, ...Object.values(tags)]);
}

/** An ICC profile for a colour space that code points name. For HDR its curve is the tone map. */
export function profileFor({ primaries, transfer }: Cicp, isGrey = false): Uint8Array {
  const [colorants, toLight] = [colorantsOf(primaries), TRANSFERS[transfer]];
  if (!colorants || !toLight) {
    throw new UndecodableImage(
      `The image is in an unknown colour space (primaries ${primaries}, transfer ${transfer}).`,
    );
  }
  const points = Buffer.alloc(2 * CURVE_POINTS);
  for (let point = 0; point < CURVE_POINTS; point++) {
    points.writeUInt16BE(Math.round(0xffff * toLight(point / (CURVE_POINTS - 1))), 2 * point);
  }
  const curve = tag('curv', numbers([CURVE_POINTS]), points);
  const wtpt = tag('XYZ ', fixed(D50));
  if (isGrey) return assemble('GRAY', { wtpt, kTRC: curve });

  const [rXYZ, gXYZ, bXYZ] = colorants.map((xyz) => tag('XYZ ', fixed(xyz))) as [
    Buffer,
    Buffer,
    Buffer,
  ];
  return assemble('RGB ', { wtpt, rXYZ, gXYZ, bXYZ, rTRC: curve, gTRC: curve, bTRC: curve });
}
