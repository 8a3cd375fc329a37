const EXTENSION = /(.)\.([a-z\d]{0,3}[a-z][a-z\d]{0,7})$/is;

/** Systems disagree on the types of these, and a text file's bytes do not tell. */
const TEXT_TYPES = new Map([
  ['md', 'text/markdown'],
  ['markdown', 'text/markdown'],
  ['csv', 'text/csv'],
  ['json', 'application/json'],
]);

const OTHER_SPELLINGS: Record<string, string[]> = {
  jpg: ['jpeg', 'jfif'],
  png: ['apng'],
  mp4: ['m4v'],
  m4a: ['m4b'],
  ogg: ['oga', 'opus'],
  opus: ['oga', 'ogg'],
  webm: ['weba'],
  weba: ['webm'],
};

const extensionOf = (name: string): string => EXTENSION.exec(name)?.[2]?.toLowerCase() ?? '';

/** The type that a text file's name stands for, such as `text/csv`, or undefined for plain text. */
export const textTypeOf = (name: string): string | undefined => TEXT_TYPES.get(extensionOf(name));

/**
 * The name that a file should have once its format is `ext`. It keeps an extension that still tells the truth.
 *
 * @example
 * withExtension('IMG_1.HEIC', 'jpg'); // IMG_1.jpg
 * withExtension('IMG_2.JPEG', 'jpg'); // IMG_2.JPEG
 */
export function withExtension(name: string, ext: string): string {
  const isTrue = [ext, ...(OTHER_SPELLINGS[ext] ?? [])].includes(extensionOf(name));
  return isTrue ? name : `${name.replace(EXTENSION, '$1')}.${ext}`;
}
