// Controls other than tab and line feed, and the characters that reorder or break a line.
const UNSAFE = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const SECRET_LIKE = /n(?:crypt)?sec1\w+|[0-9a-f]{48,}/gi;

/** Spells out what a terminal would obey. The escapes are JSON's, so JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** For errors that quote an argument, where a key or a URI may have been put by mistake. */
export function withoutSecrets(text: string): string {
  return text.replace(SECRET_LIKE, '[hidden]');
}
