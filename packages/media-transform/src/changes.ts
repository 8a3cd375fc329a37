/** Why a file got new pixels or sound. The names are stable. */
const WORDS = {
  converted: 'converted',
  turned: 'turned upright',
  recoloured: 'colours converted to sRGB',
  scaled: 'scaled down',
} as const;

export type Change = keyof typeof WORDS;

export function describeChanges(changes: readonly Change[]): string {
  return changes.map((change) => WORDS[change]).join(', ');
}
