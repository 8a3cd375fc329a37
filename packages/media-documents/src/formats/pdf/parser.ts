// ISO 32000-2, sections 7.2 and 7.3. It forgives what viewers forgive.
import { ascii, hasAscii, indexOfAscii } from '@buzz/media-validation/format';
import { damaged, LIMITS, MIB, pastLimit, type Budget } from '../../limits.ts';
import { PdfString, Reference, Stream, type Dictionary, type Value } from './objects.ts';

const [REGULAR, SPACE, DELIMITER] = [0, 1, 2];
const CLASSES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  if ('\0\t\n\f\r '.includes(character)) return SPACE;
  return '()<>[]{}/%'.includes(character) ? DELIMITER : REGULAR;
});
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
const MAX_WORD_BYTES = 4096;
/** Reading a byte of a string takes about as long as unpacking this many. */
const COST_IN_A_STRING = 4;
const HEX_VALUES = Int8Array.from({ length: 256 }, (_, byte) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()),
);

export const isSpace = (byte: number | undefined): boolean => CLASSES[byte ?? 0x41] === SPACE;

/** `ascii` would build a long string as a chain, with a link for each byte. */
function latin1(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192)
    text += String(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + 8192)));
  return text;
}

function unescaped(literal: string): string {
  return literal.replace(/\\([0-7]{1,3}|\r\n|[^])|\r\n?/g, (_, escape: string | undefined) => {
    if (escape === undefined) return '\n';
    if (/^[0-7]/.test(escape)) return String.fromCharCode(Number.parseInt(escape, 8) & 0xff);
    return /^[\r\n]/.test(escape) ? '' : (ESCAPES[escape] ?? escape);
  });
}

export function fromHex(digits: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(Math.ceil(digits.length / 2));
  let count = 0;
  for (const digit of digits) {
    const value = HEX_VALUES[digit] ?? -1;
    if (value >= 0)
      bytes[count >> 1] = (bytes[count >> 1] ?? 0) | (count++ % 2 ? value : value << 4);
  }
  return bytes.subarray(0, Math.ceil(count / 2));
}

/** `/Met#61data` is `/Metadata`, and must meet the same rules. */
const plainName = (name: string): string =>
  name.includes('#')
    ? name.replace(/#([\da-f]{2})/gi, (escape, hex: string) => {
        const character = String.fromCharCode(Number.parseInt(hex, 16));
        return /[\w.:-]/.test(character) && !/#.?#/.test(name) ? character : escape;
      })
    : name;

export class Parser {
  at: number;
  readonly #bytes: Uint8Array;
  readonly #budget: Budget;
  /** Of the object that is being read. */
  #start = 0;
  #values = 0;

  constructor(bytes: Uint8Array, at: number, budget: Budget) {
    this.#bytes = bytes;
    this.at = at;
    this.#budget = budget;
  }

  /** The next number or keyword. It is empty before a delimiter. */
  word(): string {
    this.#skipSpace();
    return this.#regular();
  }

  value(): Value {
    [this.#start, this.#values] = [this.at, 0];
    return this.#value(0);
  }

  /** The number of the object that starts here, if one does. */
  objectNumber(): number | undefined {
    const [number, generation] = [this.word(), this.word()];
    this.#skipSpace();
    if (!/^\d+$/.test(number) || !/^\d+$/.test(generation) || !this.#take('obj')) return undefined;
    return Number(number);
  }

  /** What follows `obj`. `lengthOf` may have to look elsewhere in the file. */
  body(lengthOf: (stated: Value | undefined) => number): Value {
    const value = this.value();
    this.#skipSpace();
    if (!(value instanceof Map) || !this.#take('stream')) return value;
    const bytes = this.#bytes;
    const afterKeyword = this.at;
    while (bytes[this.at] === 0x20) this.at++;
    if (!this.#take('\r\n') && !this.#take('\n') && !this.#take('\r')) this.at = afterKeyword;
    const start = this.at;
    let end = start + lengthOf(value.get('Length'));
    const isInFile = Number.isInteger(end) && end >= start && end <= bytes.length;
    this.at = isInFile ? end : start;
    while (this.at < end + 4 && isSpace(bytes[this.at])) this.at++;
    if (!isInFile || !this.#take('endstream')) {
      end = indexOfAscii(bytes, 'endstream', start);
      this.#budget.spend((end === -1 ? bytes.length : end) - start);
      if (end === -1) throw damaged('The PDF is cut short within a stream');
      this.at = end;
      if (end > start && bytes[end - 1] === 0x0a) end--;
      if (end > start && bytes[end - 1] === 0x0d) end--;
    }
    return new Stream(value, bytes.subarray(start, end));
  }

  #take(text: string): boolean {
    const isThere = hasAscii(this.#bytes, this.at, text);
    if (isThere) this.at += text.length;
    return isThere;
  }

  #skipSpace(): void {
    const [bytes, start] = [this.#bytes, this.at];
    let isComment = false;
    for (let byte; (byte = bytes[this.at]) !== undefined; this.at++) {
      if (byte === 0x25) isComment = true;
      else if (byte === 0x0a || byte === 0x0d) isComment = false;
      else if (!isComment && CLASSES[byte] !== SPACE) break;
    }
    this.#budget.spend(this.at - start);
  }

  #regular(): string {
    const start = this.at;
    while (CLASSES[this.#bytes[this.at] ?? 0] === REGULAR && this.at - start < MAX_WORD_BYTES)
      this.at++;
    this.#budget.step(1 + ((this.at - start) >> 4));
    return ascii(this.#bytes, start, this.at - start);
  }

  #checkSize(): void {
    if (++this.#values > LIMITS.pdfValues || this.at - this.#start > LIMITS.pdfObjectBytes)
      throw pastLimit(
        'PDF object',
        `${LIMITS.pdfValues} values or ${LIMITS.pdfObjectBytes / MIB} MiB`,
      );
  }

  #value(depth: number): Value {
    if (depth > LIMITS.nesting) throw pastLimit('PDF', `${LIMITS.nesting} levels`);
    this.#checkSize();
    this.#budget.step();
    this.#skipSpace();
    if (this.#take('/')) return `/${plainName(this.#regular())}`;
    if (this.#take('<<')) return this.#dictionary(depth);
    if (this.#take('[')) return this.#array(depth);
    if (this.#take('(')) return new PdfString(unescaped(latin1(this.#until(0x29, 0x28))));
    if (this.#take('<')) return new PdfString(latin1(fromHex(this.#until(0x3e))));
    if (this.#isAtEnd()) return null;

    const word = this.#regular();
    if (word === '') this.at++;
    if (/^\d+$/.test(word)) return this.#reference(word) ?? word;
    return /^(?:true|false|[+-]*[\d.][\d.+eE-]*)$/.test(word) ? word : null;
  }

  #reference(number: string): Reference | undefined {
    const start = this.at;
    if (/^\d+$/.test(this.word()) && /^R(?:endobj)?$/.test(this.word()))
      return new Reference(Math.min(Number(number), Number.MAX_SAFE_INTEGER));
    this.at = start;
    return undefined;
  }

  /** An array or dictionary that was never closed ends with its object. */
  #isAtEnd(): boolean {
    const [bytes, { at }] = [this.#bytes, this];
    return at >= bytes.length || ['endobj', '>>', 'stream'].some((end) => hasAscii(bytes, at, end));
  }

  #array(depth: number): Value[] {
    const items: Value[] = [];
    for (this.#skipSpace(); !this.#take(']') && !this.#isAtEnd(); this.#skipSpace())
      items.push(this.#value(depth + 1));
    return items;
  }

  #dictionary(depth: number): Dictionary {
    const entries: Dictionary = new Map();
    for (this.#skipSpace(); !this.#take('>>') && !this.#isAtEnd(); this.#skipSpace()) {
      const key = this.#value(depth + 1);
      if (typeof key === 'string' && key.startsWith('/'))
        entries.set(key.slice(1), this.#value(depth + 1));
    }
    return entries;
  }

  /** The bytes of a string. In a literal one, brackets nest and a backslash escapes. */
  #until(closer: number, opener?: number): Uint8Array {
    const [bytes, start] = [this.#bytes, this.at];
    for (let depth = 1; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte === opener) depth++;
      else if (byte === 0x5c && opener) this.at++;
      else if (byte === closer && --depth === 0) break;
    }
    this.#budget.spend(COST_IN_A_STRING * (this.at - start));
    if (this.at >= bytes.length) throw damaged('The PDF is cut short within a string');
    this.#checkSize();
    return bytes.subarray(start, this.at++);
  }
}
