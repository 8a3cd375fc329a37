// The objects of ISO 32000-2, section 7.3, and how they are written.
import { join } from '@buzz/media-validation/format';

/** A name with its slash, a number, `true` or `false`, spelled as in the file so that no digit changes. */
export type Token = string;

export class Reference {
  readonly number: number;

  constructor(number: number) {
    this.number = number;
  }
}

export class PdfString {
  /** One character for each byte. */
  readonly raw: string;

  constructor(raw: string) {
    this.raw = raw;
  }

  static of(text: string): PdfString {
    if (/^[ -~]*$/.test(text)) return new PdfString(text);
    const wide = text.replace(/[^]/g, (unit) =>
      String.fromCharCode(unit.charCodeAt(0) >> 8, unit.charCodeAt(0) & 0xff),
    );
    return new PdfString(`\xfe\xff${wide}`);
  }

  get text(): string {
    if (this.raw.startsWith('\xfe\xff'))
      return new TextDecoder('utf-16be').decode(join([this.raw]));
    return this.raw.startsWith('\xef\xbb\xbf')
      ? new TextDecoder().decode(join([this.raw]))
      : this.raw;
  }
}

/** Its keys are names without their slash. */
export type Dictionary = Map<string, Value>;

export class Stream {
  readonly dictionary: Dictionary;
  /** Still encoded by its filters. */
  readonly data: Uint8Array;

  constructor(dictionary: Dictionary, data: Uint8Array) {
    this.dictionary = dictionary;
    this.data = data;
  }
}

export type Value = Token | PdfString | Reference | Value[] | Dictionary | Stream | null;

export type Resolve = (value: Value | undefined) => Value;

export function dictionaryOf(value: Value | undefined): Dictionary | undefined {
  if (value instanceof Stream) return value.dictionary;
  return value instanceof Map ? value : undefined;
}

export const listOf = (value: Value): Value[] =>
  Array.isArray(value) ? value : value ? [value] : [];
export const numberOf = (value: Value | undefined): number =>
  typeof value === 'string' ? Number(value) : NaN;

/** A stream is spelled as its dictionary. */
export function spell(value: Value): string {
  if (typeof value === 'string') return value;
  if (value === null) return 'null';
  if (value instanceof Reference) return `${value.number} 0 R`;
  if (value instanceof PdfString)
    return `(${value.raw.replace(/[()\\\r]/g, (special) => (special === '\r' ? '\\r' : `\\${special}`))})`;
  if (Array.isArray(value)) return `[${value.map(spell).join(' ')}]`;
  const entries = [...(value instanceof Stream ? value.dictionary : value)];
  return `<<${entries.map(([key, entry]) => `/${key} ${spell(entry)}`).join('')}>>`;
}
