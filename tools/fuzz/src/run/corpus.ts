import type { Random } from '../random.ts';
import type { Input } from '../targets/target.ts';
import { branchOf, FEATURES_OF_A_BRANCH, MAX_BRANCHES, type Trace } from './counters.ts';

interface Entry {
  input: Input;
  features: Uint32Array;
  cost: number;
  /** How many features it is the cheapest way to. */
  held: number;
}

/** An input takes a feature from another only if it costs this much less, or they would never settle. */
const CHEAPER = 0.85;
const RECENT_ENTRIES = 16;

/** For each feature that a target has reached, the cheapest input that reaches it. */
export class Corpus {
  /** The branches reached. */
  readonly branches: Set<number> = new Set();
  readonly #holders = new Map<number, Entry>();
  readonly #costToBeat = new Float32Array(MAX_BRANCHES * FEATURES_OF_A_BRANCH).fill(Infinity);
  readonly #entries: Entry[] = [];
  /** The last to reach something new. */
  readonly #recent: Input[] = [];

  /** Keeps the input if it reaches something new, or something known more cheaply. */
  consider(input: Input, { features, steps }: Trace): void {
    const cost = steps + input.length;
    let entry: Entry | undefined;
    let isNew = false;
    for (let index = 0; index < features.length; index++) {
      const feature = features[index] ?? 0;
      if (cost >= (this.#costToBeat[feature] ?? 0)) continue;
      entry ??= { input, features: features.slice(), cost, held: 0 };
      const earlier = this.#holders.get(feature);
      if (earlier && --earlier.held === 0) this.#entries.splice(this.#entries.indexOf(earlier), 1);
      isNew ||= !earlier;
      entry.held += 1;
      this.#holders.set(feature, entry);
      this.#costToBeat[feature] = cost * CHEAPER;
      this.branches.add(branchOf(feature));
    }
    if (entry) this.#entries.push(entry);
    if (isNew && this.#recent.push(input) > RECENT_ENTRIES) this.#recent.shift();
  }

  /** Favours the new and the cheap. */
  pick(random: Random): Input | undefined {
    if (this.#entries.length === 0) return undefined;
    if (random.oneIn(8)) return random.pick(this.#recent);
    const [one, other] = [random.pick(this.#entries), random.pick(this.#entries)];
    return (one.cost < other.cost ? one : other).input;
  }

  /** Few inputs that together have every feature. */
  minimised(): Input[] {
    const covered = new Set<number>();
    const needed = this.#entries
      .toSorted((a, b) => b.cost - a.cost)
      .filter((entry) => {
        const isNeeded = entry.features.some(
          (feature) => !covered.has(feature) && this.#holders.get(feature) === entry,
        );
        if (isNeeded) entry.features.forEach((feature) => covered.add(feature));
        return isNeeded;
      });
    return needed.map(({ input }) => input);
  }
}
