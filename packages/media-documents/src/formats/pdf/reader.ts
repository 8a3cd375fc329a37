// ISO 32000-2, section 7.5: where the newest version of each object lies.
import { ascii, hasAscii, indexOfAscii } from '@buzz/media-validation/format';
import { passingOver } from '../../inside.ts';
import { damaged, LIMITS, pastLimit, type Budget } from '../../limits.ts';
import { decoded } from './filters.ts';
import {
  dictionaryOf,
  listOf,
  numberOf,
  Reference,
  Stream,
  type Dictionary,
  type Resolve,
  type Value,
} from './objects.ts';
import { isSpace, Parser } from './parser.ts';

/** An offset in the file, a place in an object stream, or `null` for an object that was freed. */
type Place = number | { holder: number; bytes?: Uint8Array; at?: number } | null;

const MAX_REFERENCE_CHAIN = 8;
const TRAILER_KEYS = ['Root', 'Info', 'ID', 'Encrypt', 'XRefStm'];

export const tooManyObjects = (): Error => pastLimit('PDF', `${LIMITS.pdfObjects} objects`);

export class PdfFile {
  readonly bytes: Uint8Array;
  readonly trailer: Dictionary = new Map();
  /** How many tables the file has. Each save that appends to it adds one. */
  sections = 0;
  hasObjectStreams = false;
  readonly #budget: Budget;
  readonly #places = new Map<number, Place>();
  #isReadingLength = false;

  private constructor(bytes: Uint8Array, budget: Budget) {
    this.bytes = bytes;
    this.#budget = budget;
  }

  /** Trusts the file's tables if all that they say is so. Otherwise it looks for the objects, as viewers do. */
  static async open(whole: Uint8Array, budget: Budget): Promise<PdfFile> {
    const bytes = whole.subarray(Math.max(0, indexOfAscii(whole.subarray(0, 1024), '%PDF-')));
    const file = new PdfFile(bytes, budget);
    if (await passingOver(file.#readTables())) return file;
    const rebuilt = new PdfFile(bytes, budget);
    await rebuilt.#rebuild();
    if (!rebuilt.#isUsable()) throw damaged('The PDF is damaged or cut short: it has no pages');
    return rebuilt;
  }

  /** Viewers show a file whose `Encrypt` leads to no dictionary as it is. */
  get isEncrypted(): boolean {
    return this.get(this.trailer, 'Encrypt') instanceof Map;
  }

  get numbers(): number[] {
    return [...this.#places].filter(([, place]) => place !== null).map(([number]) => number);
  }

  /** Parses it anew each time, so that no more than one object need be in memory. */
  object(number: number): Value {
    const place = this.#places.get(number) ?? null;
    if (typeof place === 'number') {
      const parser = this.#parserAt(place);
      return parser.objectNumber() === number ? parser.body(this.#lengthOf) : null;
    }
    return place?.bytes ? new Parser(place.bytes, place.at ?? 0, this.#budget).value() : null;
  }

  readonly resolve: Resolve = (value) => {
    let current = value ?? null;
    for (let step = 0; step < MAX_REFERENCE_CHAIN && current instanceof Reference; step++)
      current = this.object(current.number);
    return current instanceof Reference ? null : current;
  };

  /** Follows keys from a dictionary. */
  get(from: Value | undefined, ...keys: string[]): Value {
    return keys.reduce(
      (value, key) => this.resolve(dictionaryOf(value)?.get(key)),
      this.resolve(from),
    );
  }

  /** Every object and trailer that the bytes hold, of any revision, in the order of the file. */
  async *scan(): AsyncGenerator<{ number?: number; at: number; value: Value }> {
    const { bytes } = this;
    for (let at = 0; at < bytes.length; at++) {
      const isTrailer = bytes[at] === 0x74 && hasAscii(bytes, at, 'trailer');
      const start =
        bytes[at] === 0x6f && hasAscii(bytes, at, 'obj') ? startOfObject(bytes, at) : -1;
      if (!isTrailer && start === -1) continue;
      const parser = this.#parserAt(isTrailer ? at + 'trailer'.length : start);
      const number = isTrailer ? undefined : parser.objectNumber();
      const value = await passingOver(Promise.resolve().then(() => parser.body(this.#lengthOf)));
      if (value === undefined) continue;
      yield { number, at: start, value };
      at = Math.max(at, parser.at - 1);
    }
  }

  readonly #lengthOf = (stated: Value | undefined): number => {
    if (this.#isReadingLength) return numberOf(stated);
    this.#isReadingLength = true;
    try {
      return numberOf(this.resolve(stated));
    } finally {
      this.#isReadingLength = false;
    }
  };

  #parserAt(offset: number): Parser {
    return new Parser(this.bytes, offset, this.#budget);
  }

  #take(key: string, trailer: Dictionary): void {
    const value = trailer.get(key);
    if (value) this.trailer.set(key, value);
  }

  #isUsable(): boolean {
    return this.isEncrypted || this.get(this.trailer, 'Root', 'Pages') instanceof Map;
  }

  #place(number: number, place: Place): void {
    this.#places.set(number, place);
    if (this.#places.size > LIMITS.pdfObjects) throw tooManyObjects();
  }

  async #readTables(): Promise<boolean> {
    const tailStart = Math.max(0, this.bytes.length - 2048);
    const tail = ascii(this.bytes, tailStart, 2048);
    const offsets = new Set([Number(/startxref\s*(\d+)(?![^]*startxref)/.exec(tail)?.[1])]);
    for (const offset of offsets) {
      const trailer = await this.#readSection(offset);
      if (!trailer) return false;
      // A linearised file's last trailer leaves out what its first one has.
      for (const key of TRAILER_KEYS) if (!this.trailer.has(key)) this.#take(key, trailer);
      this.sections += 1;
      if (numberOf(trailer.get('Prev')) > 0) offsets.add(numberOf(trailer.get('Prev')));
    }

    const holders = new Set<number>();
    for (const [number, place] of this.#places) {
      if (typeof place === 'number' && this.#parserAt(place).objectNumber() !== number)
        return false;
      if (place && typeof place === 'object') holders.add(place.holder);
    }
    for (const holder of this.isEncrypted ? [] : holders) {
      for (const { number, bytes, at } of await this.#contentsOf(this.object(holder))) {
        const place = this.#places.get(number);
        if (place && typeof place === 'object' && place.holder === holder)
          Object.assign(place, { bytes, at });
      }
    }
    return this.#isUsable();
  }

  /** Newer sections are read first, so the first place that is given for a number holds. */
  async #readSection(offset: number): Promise<Dictionary | undefined> {
    if (!Number.isInteger(offset) || offset < 0) return undefined;
    const parser = this.#parserAt(offset);
    if (parser.word() !== 'xref') return this.#readStreamSection(offset);

    const freed: number[] = [];
    for (let word; (word = parser.word()) !== 'trailer';) {
      const [first, count] = [Number(word || NaN), Number(parser.word() || NaN)];
      if (!Number.isInteger(first + count)) return undefined;
      for (let number = first; number < first + count; number++) {
        const [place, , state] = [Number(parser.word()), parser.word(), parser.word()];
        if (state !== 'n' && state !== 'f') return undefined;
        if (state === 'f' || place === 0) freed.push(number);
        else if (!this.#places.has(number)) this.#place(number, place);
      }
    }
    const trailer = dictionaryOf(parser.value());
    // Word lists the objects of its streams as free, for the sake of old viewers.
    const hidden = numberOf(trailer?.get('XRefStm'));
    if (hidden > 0 && !(await this.#readStreamSection(hidden))) return undefined;
    for (const number of freed) if (!this.#places.has(number)) this.#place(number, null);
    return trailer;
  }

  async #readStreamSection(offset: number): Promise<Dictionary | undefined> {
    const parser = this.#parserAt(offset);
    const stream = parser.objectNumber() === undefined ? null : parser.body(this.#lengthOf);
    if (!(stream instanceof Stream) || stream.dictionary.get('Type') !== '/XRef') return undefined;
    const numbersOf = (key: string): number[] => listOf(this.get(stream, key)).map(numberOf);
    const widths = numbersOf('W');
    if (widths.length < 3 || !widths.every((width) => width >= 0 && width <= 8) || !widths[1])
      return undefined;
    const ranges = stream.dictionary.has('Index') ? numbersOf('Index') : [0, ...numbersOf('Size')];
    const table = await decoded(stream, this.resolve, this.#budget);

    let at = 0;
    const field = (width: number): number =>
      table.subarray(at, (at += width)).reduce((value, byte) => value * 256 + byte, 0);
    for (let range = 0; range < ranges.length; range += 2) {
      const [first = 0, count = 0] = ranges.slice(range, range + 2);
      for (let number = first; number < first + count && at < table.length; number++) {
        this.#budget.step();
        const [type, place = 0] = widths.slice(0, 3).map(field);
        if (this.#places.has(number)) continue;
        const isInFile = (type === 1 || widths[0] === 0) && place > 0;
        this.#place(number, type === 2 ? { holder: place } : isInFile ? place : null);
      }
    }
    return stream.dictionary;
  }

  async #contentsOf(holder: Value): Promise<{ number: number; bytes: Uint8Array; at: number }[]> {
    if (!(holder instanceof Stream)) throw damaged('The PDF lacks one of its object streams');
    this.hasObjectStreams = true;
    const bytes = await decoded(holder, this.resolve, this.#budget);
    const [count, first] = [numberOf(this.get(holder, 'N')), numberOf(this.get(holder, 'First'))];
    if (count > LIMITS.pdfObjects) throw tooManyObjects();
    const parser = new Parser(bytes, 0, this.#budget);
    const contents = [];
    while (contents.length < count && parser.at < first) {
      const [number, at] = [Number(parser.word() || NaN), first + Number(parser.word() || NaN)];
      if (!Number.isInteger(number + at) || at < 0) break;
      contents.push({ number, bytes, at });
    }
    return contents;
  }

  async #rebuild(): Promise<void> {
    const found: { number: number; at: number; isHolder: boolean }[] = [];
    let catalog: Value = null;
    for await (const { number, at, value } of this.scan()) {
      const dictionary = dictionaryOf(value);
      const type = dictionary?.get('Type');
      if (dictionary && (number === undefined || type === '/XRef'))
        for (const key of TRAILER_KEYS) this.#take(key, dictionary);
      if (number === undefined) continue;
      if (type === '/Catalog') catalog = new Reference(number);
      this.#place(number, at);
      if (found.push({ number, at, isHolder: type === '/ObjStm' }) > LIMITS.pdfObjects)
        throw tooManyObjects();
    }
    // Again, now with what the object streams hold, so that the later version wins.
    for (const { number, at, isHolder } of this.isEncrypted ? [] : found) {
      this.#place(number, at);
      const contents = isHolder ? await passingOver(this.#contentsOf(this.object(number))) : [];
      for (const inner of contents ?? []) this.#place(inner.number, { holder: number, ...inner });
    }
    if (!this.#isUsable()) this.trailer.set('Root', catalog);
  }
}

/** Steps back from `obj` over a generation and a number. */
function startOfObject(bytes: Uint8Array, keyword: number): number {
  let at = keyword;
  for (let numbers = 0; numbers < 2; numbers++) {
    while (keyword - at < 40 && isSpace(bytes[at - 1])) at--;
    const end = at;
    while (end - at < 12 && (bytes[at - 1] ?? 0) >= 0x30 && (bytes[at - 1] ?? 0) <= 0x39) at--;
    if (at === end) return -1;
  }
  return at;
}
