// What the instrumented parsers write to. Only the branches that a case took are looked at afterwards.

export const MAX_BRANCHES = 1 << 15;

/** How often the case under way has taken each branch. */
export const counts: Uint32Array = new Uint32Array(MAX_BRANCHES);
const touched = new Uint16Array(MAX_BRANCHES);
let touchedCount = 0;

export function touch(branch: number): void {
  touched[touchedCount++] = branch;
}

/** A feature is a branch, with how often it was taken: 1, 2, 3 to 4, 5 to 8, and so on, or over 64. */
export const FEATURES_OF_A_BRANCH = 8;
export const branchOf = (feature: number): number => Math.floor(feature / FEATURES_OF_A_BRANCH);

export interface Trace {
  /** Valid until the next trace is taken. */
  features: Uint32Array;
  steps: number;
}

const features = new Uint32Array(MAX_BRANCHES);

/** What has run since the last call. */
export function takeTrace(): Trace {
  let steps = 0;
  for (let index = 0; index < touchedCount; index++) {
    const branch = touched[index] ?? 0;
    const count = counts[branch] ?? 0;
    const magnitude = Math.min(32 - Math.clz32(count - 1), FEATURES_OF_A_BRANCH - 1);
    features[index] = branch * FEATURES_OF_A_BRANCH + magnitude;
    steps += count;
    counts[branch] = 0;
  }
  const trace = { features: features.subarray(0, touchedCount), steps };
  touchedCount = 0;
  return trace;
}
