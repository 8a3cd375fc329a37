// Copies what the catalog leads to through kept keys. Earlier revisions and loose objects are never reached.
import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { ascii, concatenate, noteXmp, readAll, indexOfAscii } from '@buzz/media-validation/format';
import { deflate } from 'pako';
import { passingOver } from '../../inside.ts';
import type { Job } from '../../job.ts';
import { LIMITS, signed } from '../../limits.ts';
import { noteProperty } from '../../properties.ts';
import {
  fileNameOf,
  isLocalPath,
  isTellingPath,
  namesHomeFolder,
  pseudonyms,
  REMARKS,
} from '../../text.ts';
import { isKept, kindOf, kindUnder, type Kind } from './allowlist.ts';
import { decoded, pictureFilterOf } from './filters.ts';
import {
  dictionaryOf,
  listOf,
  PdfString,
  Reference,
  Stream,
  type Dictionary,
  type Value,
} from './objects.ts';
import { tooManyObjects, type PdfFile } from './reader.ts';
import { PdfWriter } from './writer.ts';

/** What the report calls a key whose name does not say what it holds. */
const PROPERTY_NAMES: Record<string, string> = { M: 'date', NM: 'id', Creator: 'generator' };
/** Keys whose text may be a path: of a file, and a picture's description, which Word fills in. */
const PATH_KEYS = ['F', 'UF', 'Alt', 'Desc'];

/** A page that was deleted can still be the target of a bookmark, with all that was on it. */
function pagesInTree(file: PdfFile): Set<number> {
  const numbers = new Set<number>();
  const nodes = [dictionaryOf(file.get(file.trailer, 'Root'))?.get('Pages')];
  for (const node of nodes) {
    if (node instanceof Reference && numbers.has(node.number)) continue;
    if (node instanceof Reference) numbers.add(node.number);
    const object = node instanceof Reference ? file.object(node.number) : node;
    if (object instanceof Reference) nodes.push(object);
    else for (const kid of listOf(file.get(object, 'Kids'))) nodes.push(kid);
  }
  return numbers;
}

export class Rewriter {
  readonly #file: PdfFile;
  readonly #job: Job;
  readonly #pseudonymOf: (name: string) => string;
  readonly #pages: Set<number>;
  /** Each object that has been reached, by its old number and in the order of its new one. */
  readonly #reached = new Map<number, { renumbered: number; expected: Kind }>();
  readonly #packets = new Set<number>();
  readonly #fileNames = new Map<number, string>();

  constructor(file: PdfFile, job: Job) {
    this.#file = file;
    this.#job = job;
    this.#pseudonymOf = pseudonyms(job.note);
    this.#pages = pagesInTree(file);
  }

  async write(): Promise<ByteSource> {
    const [file, job] = [this.#file, this.#job];
    const version = /^%PDF-(\d\.\d)/.exec(ascii(file.bytes, 0, 8))?.[1] ?? '1.7';
    const writer = new PdfWriter(version, file.hasObjectStreams);
    for (const [key, value] of dictionaryOf(file.get(file.trailer, 'Info')) ?? [])
      this.#noteDropped(key, value);

    const root = file.trailer.get('Root');
    const rootNumber = root instanceof Reference ? root.number : -1;
    this.#reached.set(rootNumber, { renumbered: 1, expected: 'catalog' });
    for (const [number, { expected }] of this.#reached) {
      // An object that is only a reference stays one. A copy of its target would be a second page.
      const object = number === rootNumber ? file.resolve(root) : (file.object(number) ?? null);
      if (object instanceof Stream)
        writer.addStream(...(await this.#stream(object, number, expected)));
      else if (this.#isDeletedPage(object, number)) writer.add(null);
      else writer.add(this.#value(object, expected));
    }

    for (const number of this.#packets) {
      const packet = file.object(number);
      const xmp =
        packet instanceof Stream && (await passingOver(decoded(packet, file.resolve, job.budget)));
      if (xmp) noteXmp(xmp, job.note);
    }
    return writer.finish();
  }

  #isDeletedPage(object: Value, number: number): boolean {
    const isDeleted = dictionaryOf(object)?.get('Type') === '/Page' && !this.#pages.has(number);
    if (isDeleted) this.#job.note('hidden_content');
    return isDeleted;
  }

  #noteDropped(key: string, value: Value): void {
    if (key === 'Metadata' && value instanceof Reference) this.#packets.add(value.number);
    if (key === 'Thumb') return this.#job.note('embedded_image');
    const text = key === 'PieceInfo' ? null : this.#file.resolve(value);
    const name = Object.hasOwn(PROPERTY_NAMES, key) ? PROPERTY_NAMES[key] : key;
    noteProperty(name ?? key, text instanceof PdfString ? text.text : '', this.#job.note);
  }

  #value(value: Value, expected: Kind): Value {
    if (Array.isArray(value))
      return value.map((item) => this.#value(item, expected === 'map' ? 'other' : expected));
    if (value instanceof Map) return this.#dictionary(value, this.#kindOf(value, false, expected));
    if (!(value instanceof Reference)) return value;
    let entry = this.#reached.get(value.number);
    if (!entry) {
      entry = { renumbered: this.#reached.size + 1, expected };
      if (this.#reached.set(value.number, entry).size > LIMITS.pdfObjects) throw tooManyObjects();
    }
    return new Reference(entry.renumbered);
  }

  #kindOf(dictionary: Dictionary, isStream: boolean, expected: Kind): Kind {
    return kindOf(dictionary, isStream, expected, (key) => this.#file.resolve(dictionary.get(key)));
  }

  #dictionary(dictionary: Dictionary, kind: Kind): Dictionary {
    if (dictionary.has('ByteRange') && dictionary.has('Contents')) throw signed('PDF');
    if (kind === 'file') this.#nameFile(dictionary);
    if (kind === 'annotation') this.#remarkOnAnnotation(dictionary);
    if (kind === 'form' && dictionary.has('XFA')) this.#job.remark(REMARKS.xfa);

    const kept: Dictionary = new Map();
    for (const [key, value] of dictionary) {
      if (!isKept(kind, key)) this.#noteDropped(key, value);
      else if (value !== null)
        kept.set(key, this.#text(kind, key, value) ?? this.#value(value, kindUnder(kind, key)));
    }
    return kept;
  }

  /** What stands in place of a string that names a person or a folder. */
  #text(kind: Kind, key: string, value: Value): PdfString | undefined {
    const isAuthor = kind === 'annotation' && key === 'T';
    if (!isAuthor && (kind === 'map' || (key !== 'URI' && !PATH_KEYS.includes(key))))
      return undefined;
    const string = this.#file.resolve(value);
    if (!(string instanceof PdfString)) return undefined;
    const { text } = string;
    if (isAuthor) return PdfString.of(this.#pseudonymOf(text));
    if (key === 'URI') {
      if (namesHomeFolder(text)) this.#job.remark(REMARKS.homeFolder);
      return undefined;
    }
    const isTelling = key === 'Alt' ? isLocalPath(text) : isTellingPath(text);
    return isTelling ? PdfString.of(fileNameOf(text, this.#job.note)) : undefined;
  }

  #nameFile(specification: Dictionary): void {
    const name = this.#file.resolve(specification.get('UF') ?? specification.get('F'));
    for (const stream of dictionaryOf(this.#file.get(specification, 'EF'))?.values() ?? [])
      if (stream instanceof Reference && name instanceof PdfString)
        this.#fileNames.set(stream.number, name.text);
  }

  #remarkOnAnnotation(annotation: Dictionary): void {
    const subtype = annotation.get('Subtype');
    if (subtype === '/Redact') this.#job.remark(REMARKS.redactions);
    else if (subtype !== '/Link' && annotation.has('Contents')) this.#job.remark(REMARKS.comments);
  }

  async #stream(stream: Stream, number: number, expected: Kind): Promise<[Dictionary, ByteSource]> {
    const { resolve } = this.#file;
    const kind = this.#kindOf(stream.dictionary, true, expected);
    const entries = new Map(stream.dictionary);
    entries.delete('Length');
    let data = toByteSource(stream.data);

    const picture = pictureFilterOf(stream, resolve);
    if (picture || kind === 'embeddedFile' || expected === 'xfa') {
      const name = this.#fileNames.get(number) ?? `object ${number}`;
      const cleaned = await this.#job.within(name, async (job) => {
        const content = toByteSource(await decoded(stream, resolve, job.budget));
        const result =
          expected === 'xfa' ? await withoutXmp(content, job) : await job.clean(content);
        return result === content ? undefined : result;
      });
      if (cleaned) {
        const parameters = listOf(resolve(entries.get('DecodeParms'))).at(-1) ?? null;
        entries
          .set('Filter', picture ?? '/FlateDecode')
          .set('DecodeParms', picture ? parameters : null);
        data = picture ? cleaned : toByteSource(deflate(await readAll(cleaned)));
      }
    }
    return [this.#dictionary(entries, kind), data];
  }
}

/** An XFA form repeats the document's XMP among its own packets. */
async function withoutXmp(packets: ByteSource, job: Job): Promise<ByteSource> {
  const bytes = await readAll(packets);
  const start = indexOfAscii(bytes, '<rdf:Description');
  const end = indexOfAscii(bytes, '</rdf:RDF', Math.max(0, start));
  if (start === -1 || end === -1) return packets;
  noteXmp(bytes.subarray(start, end), job.note);
  return concatenate([bytes.subarray(0, start), bytes.subarray(end)]);
}
