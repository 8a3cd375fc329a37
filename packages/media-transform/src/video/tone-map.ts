// HDR becomes SDR through a colour table that ffmpeg's haldclut filter applies. Every build of ffmpeg
// has that filter, while many lack zscale, which its own tonemap filter depends on.

import { setImmediate } from 'node:timers/promises';

type Rgb = [number, number, number];

const LEVEL = 8;
const STEPS = LEVEL ** 2;
/** The table is a square image of this width, in 16-bit RGB. */
export const TABLE_EDGE = LEVEL ** 3;

/** In cd/m2: paper white (BT.2408), and the display that HLG is rendered for (BT.2100). */
const REFERENCE_WHITE = 203;
const HLG_PEAK = 1000;
/** Below this share of white nothing changes, so faces keep their brightness. */
const KNEE = 0.5;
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

function pqToLight(signal: number): number {
  const power = signal ** (1 / 78.84375);
  return (
    10_000 *
    (Math.max(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** (1 / 0.1593017578125)
  );
}

function hlgToScene(signal: number): number {
  return signal <= 0.5
    ? signal ** 2 / 3
    : (Math.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

/** Highlights approach white without clipping. The slope is one at the knee. */
function compress(light: number): number {
  const over = (light - KNEE) / (1 - KNEE);
  return over <= 0 ? light : KNEE + ((1 - KNEE) * over) / (1 + over);
}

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
          (hdr === 'hlg' ? HLG_PEAK * dot(BT2020_LUMINANCE, colour) ** 0.2 : 1) / REFERENCE_WHITE;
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
