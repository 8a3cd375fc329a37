const EXTENSION = /(.)\.([a-z\d]{0,3}[a-z][a-z\d]{0,7})$/is;

const OTHER_SPELLINGS: Record<string, string[]> = {
  jpg: ['jpeg', 'jpe', 'jfif'],
  png: ['apng'],
  mp4: ['m4v'],
  m4a: ['m4b'],
  ogg: ['oga', 'opus'],
  opus: ['oga', 'ogg'],
  webm: ['weba'],
  weba: ['webm'],
};

/** In lower case, or empty for a name that has none, such as `v1.2`. */
export const extensionOf = (name: string): string => EXTENSION.exec(name)?.[2]?.toLowerCase() ?? '';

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
