import { extensionOf, withExtension } from '@buzz/media-validation/names';
import { RequestRefused } from '../refused.ts';

/** In UTF-16 units. No common file system allows a longer name. */
const MAX_NAME_LENGTH = 255;

/** They would break a line, or make `gpj.exe` read as `exe.jpg`. */
const MISLEADING = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu;

/** A name as it is kept: one line of text. It is empty if nothing is left. */
export function tidyName(name: string): string {
  const tidy = name.replace(MISLEADING, '').normalize().trim();
  if (tidy.length <= MAX_NAME_LENGTH) return tidy;
  throw new RequestRefused('bad_name', `A name may have ${MAX_NAME_LENGTH} characters at most.`);
}

/** A path would tell every recipient of a link where the owner keeps the file. */
export const tidyFileName = (name: string): string => tidyName(name.replace(/^.*[/\\](?=.)/s, ''));

/** `IMG_1.HEIC` becomes `IMG_1.jpg` once it is a JPEG. A name without an extension stays. */
export const nameAfterCleaning = (name: string, ext: string): string =>
  extensionOf(name) ? withExtension(name, ext) : name;
