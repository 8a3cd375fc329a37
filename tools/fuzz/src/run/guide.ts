import { mutateBytes } from '../mutate/bytes.ts';
import { mutateText } from '../mutate/text.ts';
import type { Random } from '../random.ts';
import { latin1, type Input, type Target } from '../targets/target.ts';
import type { ParserFile } from './bundle.ts';
import { Corpus } from './corpus.ts';
import { MAX_INPUT_LENGTH } from './current-case.ts';

/** The corpus drifts towards the smallest inputs, and some faults need a whole file. */
const SEED_ODDS = 24;

/** Makes a target's next case from what its earlier ones have reached. */
export class Guide {
  readonly corpus: Corpus = new Corpus();
  readonly #target: Target;
  readonly #files: readonly ParserFile[];
  /** The words of each file, once for each of its branches that has been reached. */
  #words: string[][] = [];
  #branchesInWords = 0;

  constructor(target: Target, files: readonly ParserFile[]) {
    this.#target = target;
    this.#files = files;
  }

  next(random: Random): Input {
    const { seeds } = this.#target;
    const parent = (!random.oneIn(SEED_ODDS) && this.corpus.pick(random)) || random.pick(seeds);
    const input = random.oneIn(16) ? blindly(random, parent) : this.#target.mutate(random, parent);
    return input.length > MAX_INPUT_LENGTH ? blindly(random, random.pick(seeds)) : input;
  }

  /** A word from the code that has been reached, or a piece of another input. */
  readonly hint = (random: Random): string => {
    if (random.oneIn(4)) {
      const other = this.corpus.pick(random) ?? '';
      const start = random.below(other.length);
      const end = start + 1 + random.below(random.pick([8, 32, 200]));
      return typeof other === 'string'
        ? other.slice(start, end)
        : latin1(other.subarray(start, end));
    }
    const { branches } = this.corpus;
    if (branches.size > this.#branchesInWords) {
      this.#branchesInWords = branches.size;
      this.#words = this.#files.flatMap(({ firstBranch, lines, words }) =>
        lines
          .filter((_, at) => words.length > 0 && branches.has(firstBranch + at))
          .map(() => words),
      );
    }
    return this.#words.length > 0 ? random.pick(random.pick(this.#words)) : '';
  };
}

/** Without regard for the format, so that nothing is out of reach that its mutator never writes. */
const blindly = (random: Random, input: Input): Input =>
  typeof input === 'string' ? mutateText(random, input) : mutateBytes(random, input);
