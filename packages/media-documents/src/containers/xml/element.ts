import { ascii, hasAscii, indexOfAscii } from '@buzz/media-validation/format';
import { LIMITS, pastLimit } from '../../limits.ts';
import type { Document } from './document.ts';

const [OPEN, EQUALS, QUOTE, APOSTROPHE] = [0x3c, 0x3d, 0x22, 0x27];
const MAX_NAME_BYTES = 256;

export const isSpace = (byte: number | undefined): boolean => byte !== undefined && byte <= 0x20;
const localOf = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The result is ASCII, and so right in any encoding. */
const escaped = (text: string): string =>
  text.replace(/[^ -~]|[&<>"']/gu, (character) => `&#${character.codePointAt(0)};`);

export class Attribute {
  /** With its prefix. */
  readonly name: string;
  readonly local: string;
  readonly #document: Document;
  readonly #start: number;
  readonly #valueStart: number;
  readonly #valueEnd: number;

  constructor(
    document: Document,
    name: string,
    start: number,
    valueStart: number,
    valueEnd: number,
  ) {
    this.#document = document;
    this.name = name;
    this.local = localOf(name);
    this.#start = start;
    this.#valueStart = valueStart;
    this.#valueEnd = valueEnd;
  }

  get value(): string {
    return this.#document.unescaped(this.#valueStart, this.#valueEnd);
  }

  set value(text: string) {
    if (text !== this.value)
      this.#document.replace(this.#valueStart, this.#valueEnd, escaped(text));
  }

  remove(): void {
    const end = this.#valueEnd + 1;
    // What follows without a space would join the word before.
    const isJoined = !/[\s/>]/.test(ascii(this.#document.bytes, end, 1));
    this.#document.replace(this.#start, end, isJoined ? ' ' : '');
  }
}

/** An element whose start tag has been read. */
export class Element {
  /** With its prefix. */
  readonly name: string;
  readonly local: string;
  readonly parent: Element | undefined;
  readonly depth: number;
  readonly #document: Document;
  readonly #start: number;
  readonly #nameEnd: number;
  readonly #tagEnd: number;
  readonly #isWithinGone: boolean;
  #attributes: Attribute[] | undefined;
  #prefixes: Map<string, string> | undefined;
  #isRemoved = false;
  #newText: string | undefined;

  constructor(
    document: Document,
    parent: Element | undefined,
    start: number,
    nameEnd: number,
    tagEnd: number,
  ) {
    this.#document = document;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    this.name = ascii(document.bytes, start + 1, Math.min(nameEnd - start - 1, MAX_NAME_BYTES));
    this.local = localOf(this.name);
    this.#start = start;
    this.#nameEnd = nameEnd;
    this.#tagEnd = tagEnd;
    this.#isWithinGone = parent?.isGone ?? false;
  }

  /** Whether its content will be missing from the result. */
  get isGone(): boolean {
    return this.#isWithinGone || this.#isRemoved || this.#newText !== undefined;
  }

  get attributes(): readonly Attribute[] {
    return (this.#attributes ??= this.#readAttributes());
  }

  /** By its name without a prefix. */
  attribute(local: string): Attribute | undefined {
    return this.attributes.find((attribute) => attribute.local === local);
  }

  get(local: string): string {
    return this.attribute(local)?.value ?? '';
  }

  /** The namespace that the prefix of a name stands for here. */
  namespaceOf(name: string): string | undefined {
    return this.#lookUp(name.includes(':') ? `xmlns:${name.slice(0, name.indexOf(':'))}` : 'xmlns');
  }

  /** The text that comes before its first child or its end. */
  get text(): string {
    const { bytes } = this.#document;
    if (hasAscii(bytes, this.#tagEnd - 2, '/>')) return '';
    const end = bytes.indexOf(OPEN, this.#tagEnd);
    const text = this.#document.unescaped(this.#tagEnd, end);
    if (!hasAscii(bytes, end, '<![CDATA[')) return text;
    return text + this.#document.decode(end + 9, indexOfAscii(bytes, ']]>', end));
  }

  /** Replaces all its content. */
  set text(text: string) {
    const { bytes } = this.#document;
    const hasMore = !hasAscii(bytes, bytes.indexOf(OPEN, this.#tagEnd), '</');
    if (hasMore || text !== this.text) this.#newText = text;
  }

  /** Sets an attribute, or adds it. `name` has its prefix. */
  put(name: string, value: string): void {
    const present = this.attribute(localOf(name));
    if (present) present.value = value;
    else this.#document.replace(this.#nameEnd, this.#nameEnd, ` ${name}="${escaped(value)}"`);
  }

  /** Only while it is still open. */
  remove(): void {
    this.#isRemoved = true;
  }

  close(contentEnd: number, end: number): void {
    if (this.#isRemoved) this.#document.replace(this.#start, end, '');
    else if (this.#newText !== undefined && contentEnd < end)
      this.#document.replace(this.#tagEnd, contentEnd, escaped(this.#newText));
  }

  /** Answers are remembered, so that a deep element does not ask all its ancestors. */
  #lookUp(declaration: string): string | undefined {
    this.#prefixes ??= new Map(
      this.attributes
        .filter(({ name }) => name.startsWith('xmlns'))
        .map(({ name, value }) => [name, value]),
    );
    const known = this.#prefixes.get(declaration);
    if (known !== undefined || !this.parent) return known;
    const inherited = this.parent.#lookUp(declaration);
    if (inherited !== undefined) this.#prefixes.set(declaration, inherited);
    return inherited;
  }

  #readAttributes(): Attribute[] {
    const { bytes } = this.#document;
    const attributes: Attribute[] = [];
    for (let start = this.#nameEnd, at = start; at < this.#tagEnd; at++) {
      const quote = bytes[at];
      if (quote !== QUOTE && quote !== APOSTROPHE) continue;
      this.#document.budget.step();
      let [from, to] = [start, at];
      while (isSpace(bytes[from])) from++;
      while (to > from && (isSpace(bytes[to - 1]) || bytes[to - 1] === EQUALS)) to--;
      const name = ascii(bytes, from, Math.min(to - from, MAX_NAME_BYTES));
      const valueEnd = bytes.indexOf(quote, at + 1);
      if (
        attributes.push(new Attribute(this.#document, name, start, at + 1, valueEnd)) >
        LIMITS.xmlAttributes
      )
        throw pastLimit('XML element', `${LIMITS.xmlAttributes} attributes`);
      at = valueEnd;
      start = valueEnd + 1;
    }
    return attributes;
  }
}
