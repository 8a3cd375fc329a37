import { extensionOf } from '@buzz/media-validation/names';

export { withExtension } from '@buzz/media-validation/names';

/** Systems disagree on the types of these, and a text file's bytes do not tell. */
const TEXT_TYPES = new Map([
  ['md', 'text/markdown'],
  ['markdown', 'text/markdown'],
  ['csv', 'text/csv'],
  ['json', 'application/json'],
]);

/** The type that a text file's name stands for, such as `text/csv`, or undefined for plain text. */
export const textTypeOf = (name: string): string | undefined => TEXT_TYPES.get(extensionOf(name));
