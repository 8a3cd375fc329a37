// The curves of ITU-R BT.2100, and the one tone map that photos and videos share.

/** In cd/m2: paper white (BT.2408), and the display that HLG is rendered for. */
export const REFERENCE_WHITE = 203;
export const HLG_PEAK = 1000;
export const HLG_GAMMA = 1.2;

/** Below this share of white nothing changes, so faces keep their brightness. */
export const KNEE = 0.5;

/** In cd/m2. */
export function pqToLight(signal: number): number {
  const power = signal ** (1 / 78.84375);
  const ratio = Math.max(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power);
  return 10_000 * ratio ** (1 / 0.1593017578125);
}

export function hlgToScene(signal: number): number {
  return signal <= 0.5
    ? signal ** 2 / 3
    : (Math.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

/** Takes light as a share of paper white. Highlights approach white without clipping. */
export function compress(light: number): number {
  const over = (light - KNEE) / (1 - KNEE);
  return over <= 0 ? light : KNEE + ((1 - KNEE) * over) / (1 + over);
}
