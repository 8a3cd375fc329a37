import type { Random } from '../random.ts';

/** Leaves its input as it is, and never calls the parser. */
export type Mutator<Input> = (random: Random, input: Input) => Input;

export const repeatedly =
  <Input>(mutate: Mutator<Input>): Mutator<Input> =>
  (random, input) => {
    let result = input;
    for (let left = random.changeCount(); left > 0; left--) result = mutate(random, result);
    return result;
  };

export const oneOf =
  <Input>(...mutators: Mutator<Input>[]): Mutator<Input> =>
  (random, input) =>
    random.pick(mutators)(random, input);

/** A file of the corpus is mutated many times. It gives nothing for one that cannot be read. */
export function readingOnce<Read>(
  read: (file: Buffer) => Read,
): (file: Buffer) => Read | undefined {
  const known = new WeakMap<Buffer, Read | undefined>();
  return (file) => {
    if (known.has(file)) return known.get(file);
    try {
      known.set(file, read(file));
    } catch {
      known.set(file, undefined);
    }
    return known.get(file);
  };
}
