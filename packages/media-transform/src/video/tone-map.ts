// HDR becomes SDR through a colour table that ffmpeg's haldclut filter applies. Every build of ffmpeg
// has that filter, while many lack zscale, which its own tonemap filter depends on.

import { setImmediate } from 'node:timers/promises';
import {
  compress,
  HLG_GAMMA,
  HLG_PEAK,
  hlgToScene,
  KNEE,
  pqToLight,
  REFERENCE_WHITE,
} from '../hdr.ts';

type Rgb = [number, number, number];

const LEVEL = 8;
const STEPS = LEVEL ** 2;
/** The table is a square image of this width, in 16-bit RGB. */
export const TABLE_EDGE = LEVEL ** 3;

const DISPLAY_GAMMA = 2.4;

/** Linear light in other primaries to BT.709, by ffmpeg's name for them. */
const FROM_BT2020: Rgb[] = [
  [1.6605, -0.5876, -0.0728],
  [-0.1246, 1.1329, -0.0083],
  [-0.0182, -0.1006, 1.1187],
];
const TO_BT709 = new Map<string | undefined, Rgb[]>([
  [
    'smpte432',
    [
      [1.2249, -0.2249, 0],
      [-0.0421, 1.0421, 0],
      [-0.0196, -0.0786, 1.0983],
    ],
  ],
  [
    'bt709',
    [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ],
  ],
]);
const BT2020_LUMINANCE: Rgb = [0.2627, 0.678, 0.0593];

const dot = (a: Rgb, b: Rgb): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** HDR whose primaries are not stated is BT.2020. */
export async function toneMapTable(
  hdr: 'pq' | 'hlg',
  primaries: string | undefined,
): Promise<Uint8Array> {
  const linear = Array.from({ length: STEPS }, (_, step) =>
    (hdr === 'pq' ? pqToLight : hlgToScene)(step / (STEPS - 1)),
  );
  const toBt709 = TO_BT709.get(primaries) ?? FROM_BT2020;
  const table = Buffer.alloc(STEPS ** 3 * 6);
  let at = 0;
  for (const blue of linear) {
    await setImmediate();
    for (const green of linear) {
      for (const red of linear) {
        const colour: Rgb = [red, green, blue];
        const gain =
          (hdr === 'hlg' ? HLG_PEAK * dot(BT2020_LUMINANCE, colour) ** (HLG_GAMMA - 1) : 1) /
          REFERENCE_WHITE;
        const light = toBt709.map((row) => Math.max(0, dot(row, colour) * gain));
        // One factor for all three channels keeps the hue.
        const brightest = Math.max(...light, KNEE);
        const factor = compress(brightest) / brightest;
        for (const channel of light) {
          at = table.writeUInt16LE(
            Math.round(0xffff * (channel * factor) ** (1 / DISPLAY_GAMMA)),
            at,
          );
        }
      }
    }
  }
  return table;
}
