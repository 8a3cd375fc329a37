// Where a page's markup says who wrote it and where: `meta` elements, and the properties that Word adds.
import type { Removed } from '@buzz/media-validation/clean';
import { ascii, hasAscii, indexOfAscii } from '@buzz/media-validation/format';

export interface Property {
  kind: Removed;
  /** Of the value, which is never empty. */
  start: number;
  end: number;
  /** What stands in its place. */
  blank: string;
}

const OPENING = /^<(\/?(?:script|textarea)|meta|o:(?:Author|LastAuthor|Company|Manager))[\s/>]/i;
const ATTRIBUTE = /([^\s=/>]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s>]+))?/g;
const NAMING_ATTRIBUTES = ['name', 'property', 'itemprop'];
const KINDS: [RegExp, Removed][] = [
  [/^(?:geo\.|icbm$)|(?:^|[.:])(?:latitude|longitude)$/i, 'location'],
  [/(?:^|[.:_])(?:author|creator|contributor|publisher|changedby|owner|reply-to)$/i, 'author'],
];
/** In a template the value is code, which names nobody. */
const PLACEHOLDER = /\{[{%]|<[?%]|\$\{/;
/** A longer one holds a picture, and no name. */
const MAX_TAG_BYTES = 16_384;
const [OPEN, CLOSE, QUOTE, APOSTROPHE, EQUALS] = [0x3c, 0x3e, 0x22, 0x27, 0x3d];

const nextOf = (bytes: Uint8Array, byte: number, from: number): number => {
  const at = bytes.indexOf(byte, from);
  return at === -1 ? bytes.length : at;
};

/** A value in quotes may hold brackets, as in `Ann <ann@example.com>`. */
function endOfTag(bytes: Uint8Array, start: number): number {
  let [at, last] = [start, 0];
  for (let byte; (byte = bytes[at]) !== undefined && byte !== CLOSE; at++) {
    if (last === EQUALS && (byte === QUOTE || byte === APOSTROPHE))
      at = nextOf(bytes, byte, at + 1);
    if (byte > 0x20) last = byte;
  }
  return at;
}

function propertyOfMeta(tag: string, offset: number): Property | undefined {
  let kind: Removed | undefined;
  let place: Omit<Property, 'kind'> | undefined;
  for (const { 0: whole, 1: name = '', 2: value = '', index } of tag.matchAll(ATTRIBUTE)) {
    const text = /^["']/.test(value) ? value.slice(1, -1) : value;
    const end = offset + index + whole.length;
    if (NAMING_ATTRIBUTES.includes(name.toLowerCase()))
      kind ??= KINDS.find(([pattern]) => pattern.test(text.trim()))?.[1];
    else if (name.toLowerCase() === 'content' && text !== '' && !PLACEHOLDER.test(text))
      place ??= { start: end - value.length, end, blank: '""' };
  }
  return kind && place && { kind, ...place };
}

export function* propertiesIn(bytes: Uint8Array): Generator<Property> {
  /** What looks like a tag within a script or a text field is a part of that. */
  let awaited: string | undefined;
  /** A comment can hold properties, as Word's do, but no script starts in one. */
  let commentEnd = 0;
  for (let at = nextOf(bytes, OPEN, 0); at < bytes.length; at = nextOf(bytes, OPEN, at + 1)) {
    const name = OPENING.exec(ascii(bytes, at, 14))?.[1]?.toLowerCase();
    if (awaited) {
      if (name === awaited) awaited = undefined;
    } else if (at >= commentEnd && hasAscii(bytes, at, '<!--')) {
      const end = indexOfAscii(bytes, '-->', at + 2);
      commentEnd = end === -1 ? bytes.length : end;
    } else if (name === 'meta') {
      const end = endOfTag(bytes, at);
      const property = end - at <= MAX_TAG_BYTES && propertyOfMeta(ascii(bytes, at, end - at), at);
      if (property) yield property;
      at = end;
    } else if (name?.startsWith('o:')) {
      const start = (at = endOfTag(bytes, at)) + 1;
      const end = nextOf(bytes, OPEN, start);
      if (start < end && !PLACEHOLDER.test(ascii(bytes, start, 2)))
        yield { kind: 'author', start, end, blank: '' };
    } else if (name && !name.startsWith('/') && at >= commentEnd) awaited = `/${name}`;
  }
}
