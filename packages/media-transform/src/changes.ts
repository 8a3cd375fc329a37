/** Why a file got new pixels or sound. The names are stable. */
const WORDS = {
  converted: 'converted',
  turned: 'turned upright',
  recoloured: 'colours converted to sRGB',
  scaled: 'scaled down',
} as const;

/** A way in which cleaning gave a file new pixels or sound. */
export type Change = keyof typeof WORDS;

/** The changes in words, for a person. */
export function describeChanges(changes: readonly Change[]): string {
  return changes.map((change) => WORDS[change]).join(', ');
}
