import { LIMITS, pastLimit, type Budget } from '../../limits.ts';

const PREDEFINED = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
/** No rule needs more of a text, and one that is a picture can be larger than the heap. */
const MAX_TEXT_BYTES = 256 * 1024;
const MAX_EXPANSION = 4096;

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** The bytes of an XML file, and the changes to make to them. */
export class Document {
  readonly bytes: Uint8Array;
  readonly budget: Budget;
  readonly #entities = new Map(Object.entries(PREDEFINED));
  // A long document has a million edits, which as objects would fill the heap.
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  readonly #texts: string[] = [];

  constructor(bytes: Uint8Array, budget: Budget) {
    this.bytes = bytes;
    this.budget = budget;
  }

  decode(start: number, end: number): string {
    return decoder.decode(this.bytes.subarray(start, Math.min(end, start + MAX_TEXT_BYTES)));
  }

  /** Illustrator names its namespaces by entities. Only short ones are kept, and none is expanded twice. */
  declare(start: number, end: number): void {
    const declarations = this.decode(start, end).matchAll(
      /<!ENTITY\s+(\w+)\s+["']([^"']{0,200})["']/g,
    );
    for (const [, name = '', value = ''] of declarations) this.#entities.set(name, value);
  }

  unescaped(start: number, end: number): string {
    let room = MAX_EXPANSION;
    return this.decode(start, end).replace(/&(#?\w{1,40});/g, (whole, name: string) => {
      this.budget.step();
      if (name.startsWith('#')) {
        const code = Number(name.slice(1).replace('x', '0x'));
        return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
      }
      const value = this.#entities.get(name) ?? whole;
      return value.length <= whole.length || (room -= value.length) > 0 ? value : whole;
    });
  }

  /** `text` is ASCII. */
  replace(start: number, end: number, text: string): void {
    this.budget.step();
    this.#starts.push(start);
    this.#ends.push(end);
    if (this.#texts.push(text) > LIMITS.xmlEdits)
      throw pastLimit('XML', `${LIMITS.xmlEdits} changes`);
  }

  /** An edit that lies within another is void. */
  edited(): Uint8Array | undefined {
    const [bytes, texts] = [this.bytes, this.#texts];
    if (texts.length === 0) return undefined;
    const startOf = (edit: number): number => this.#starts[edit] ?? 0;
    const endOf = (edit: number): number => this.#ends[edit] ?? 0;
    // An insertion lies before an edit that starts at the same place, and not within it.
    const reachOf = (edit: number): number => endOf(edit) - startOf(edit) || bytes.length + 1;
    const order = [...texts.keys()].sort(
      (a, b) => startOf(a) - startOf(b) || reachOf(b) - reachOf(a),
    );
    const output = new Uint8Array(texts.reduce((sum, text) => sum + text.length, bytes.length));
    let [read, written] = [0, 0];
    for (const edit of order) {
      if (startOf(edit) < read) continue;
      output.set(bytes.subarray(read, startOf(edit)), written);
      written += startOf(edit) - read;
      if (texts[edit]) written += encoder.encodeInto(texts[edit], output.subarray(written)).written;
      read = endOf(edit);
    }
    output.set(bytes.subarray(read), written);
    return output.subarray(0, written + bytes.length - read);
  }
}
