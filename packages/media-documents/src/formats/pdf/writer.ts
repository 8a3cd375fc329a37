// ISO 32000-2, section 7.5: one revision, with the objects numbered from 1 as they are added.
import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { concatenate, join } from '@buzz/media-validation/format';
import { deflate } from 'pako';
import { spell, type Dictionary, type Value } from './objects.ts';

const OBJECTS_IN_A_STREAM = 200;
/** PDF 2.0 requires an id. */
const NO_ID = `/ID[<${'0'.repeat(32)}><${'0'.repeat(32)}>]`;
const TEXT_BYTES = 64 * 1024;

export class PdfWriter {
  readonly #version: string;
  readonly #packsObjects: boolean;
  readonly #pieces: (Uint8Array | ByteSource)[] = [];
  #text = '';
  #size = 0;
  /** For each object in turn: its offset, or the place of its object stream in `#packs` and its own in that. */
  readonly #places: (number | [number, number])[] = [];
  readonly #packs: { count: number; first: number; data: Uint8Array }[] = [];
  #pack: { number: number; text: string }[] = [];

  /** Without object streams, a tagged document that had them would double in size. */
  constructor(version: string, packsObjects: boolean) {
    this.#version = packsObjects && version < '1.5' ? '1.5' : version;
    this.#packsObjects = packsObjects;
    this.#write(`%PDF-${this.#version}\n%\xe2\xe3\xcf\xd3\n`);
  }

  add(value: Value): void {
    const number = this.#places.length + 1;
    if (!this.#packsObjects) {
      this.#places.push(this.#size);
      return this.#write(`${number} 0 obj\n${spell(value)}\nendobj\n`);
    }
    this.#places.push([this.#packs.length, this.#pack.length]);
    if (this.#pack.push({ number, text: `${spell(value)}\n` }) === OBJECTS_IN_A_STREAM)
      this.#closePack();
  }

  addStream(dictionary: Dictionary, data: ByteSource): void {
    this.#writeStream(spell(dictionary).slice(2, -2), data);
  }

  /** The first object must be the catalog. */
  finish(): ByteSource {
    this.#closePack();
    const firstPack = this.#places.length + 1;
    for (const { count, first, data } of this.#packs)
      this.#writeStream(
        `/Type/ObjStm/N ${count}/First ${first}/Filter/FlateDecode`,
        toByteSource(data),
      );

    const start = this.#size;
    const trailer = `/Root 1 0 R${this.#version >= '2' ? NO_ID : ''}`;
    if (this.#packsObjects) this.#writeTableStream(trailer, firstPack);
    else this.#writeTable(trailer);
    this.#write(`startxref\n${start}\n%%EOF\n`);
    this.#flush();
    return concatenate(this.#pieces);
  }

  #writeTable(trailer: string): void {
    const count = this.#places.length + 1;
    this.#write(`xref\n0 ${count}\n0000000000 65535 f \n`);
    for (const place of this.#places) this.#write(`${String(place).padStart(10, '0')} 00000 n \n`);
    this.#write(`trailer\n<</Size ${count}${trailer}>>\n`);
  }

  #writeTableStream(trailer: string, firstPack: number): void {
    const places = [...this.#places, this.#size];
    const table = new DataView(new ArrayBuffer(7 * (places.length + 1)));
    table.setUint16(5, 0xffff);
    for (const [index, place] of places.entries()) {
      const at = 7 * (index + 1);
      table.setUint8(at, typeof place === 'number' ? 1 : 2);
      table.setUint32(at + 1, typeof place === 'number' ? place : firstPack + place[0]);
      table.setUint16(at + 5, typeof place === 'number' ? 0 : place[1]);
    }
    const entries = `/Type/XRef/Size ${places.length + 1}/W[1 4 2]${trailer}/Filter/FlateDecode`;
    this.#writeStream(entries, toByteSource(deflate(new Uint8Array(table.buffer))));
  }

  #writeStream(entries: string, data: ByteSource): void {
    const number = this.#places.push(this.#size);
    this.#write(`${number} 0 obj\n<<${entries}/Length ${data.size}>>\nstream\n`);
    this.#flush();
    this.#pieces.push(data);
    this.#size += data.size;
    this.#write('\nendstream\nendobj\n');
  }

  #closePack(): void {
    if (this.#pack.length === 0) return;
    let [index, body] = ['', ''];
    for (const { number, text } of this.#pack) {
      index += `${number} ${body.length} `;
      body += text;
    }
    this.#packs.push({
      count: this.#pack.length,
      first: index.length,
      data: deflate(join([index, body])),
    });
    this.#pack = [];
  }

  #write(text: string): void {
    this.#text += text;
    this.#size += text.length;
    if (this.#text.length > TEXT_BYTES) this.#flush();
  }

  #flush(): void {
    this.#pieces.push(join([this.#text]));
    this.#text = '';
  }
}
