import type { Random } from '../random.ts';
import { repeatedly, type Mutator } from './mutator.ts';

const ODD_TEXT = [
  ...'/\\.:?&=#%+-_@[]{}"<>, \t\n\r\0\x1b\x7f0aAfFgZ9'.split(''),
  ...'.. %00 %2F %zz %C3 %E2%80%AE \\u0000 \\ud800 xn-- é ß İ \u202e \ufeff \ud800 😀'.split(' '),
];

const IN_A_WORD = /[\w-]/;

function wordAround(text: string, at: number): [start: number, end: number] {
  let [start, end] = [at, at];
  while (IN_A_WORD.test(text.charAt(start - 1))) start--;
  while (IN_A_WORD.test(text.charAt(end))) end++;
  return [start, end];
}

/** `words` are what the format gives a meaning to. */
export function mutateText(random: Random, text: string, words: readonly string[] = []): string {
  const at = random.oneIn(4) ? random.pick([0, text.length]) : random.below(text.length);
  const end = at + random.below(random.pick([2, 8, 80]));
  const [before, chosen, after] = [text.slice(0, at), text.slice(at, end), text.slice(end)];
  const word = random.oneIn(3)
    ? random.hint()
    : random.pick(words.length > 0 && random.oneIn(2) ? words : ODD_TEXT);
  switch (random.below(10)) {
    case 0:
      return before + after;
    case 1:
      return before + chosen.toUpperCase() + after;
    case 2:
      return before + chosen + chosen + after;
    case 3:
      return random.oneIn(8) ? before + word.repeat(random.below(300)) + after : before;
    case 4:
    case 5:
      return before + word + text.slice(at + word.length);
    case 6:
    case 7: {
      const [start, stop] = wordAround(text, at);
      return text.slice(0, start) + word + text.slice(stop);
    }
    default:
      return before + word + chosen + after;
  }
}

export const textMutator = (words: readonly string[] = []): Mutator<string> =>
  repeatedly((random, text) => mutateText(random, text, words));
