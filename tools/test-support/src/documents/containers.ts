import { crc32, deflateRawSync } from 'node:zlib';

/** A member that is deflated already, and may lie about what it holds. */
export interface Packed {
  packed: Buffer;
  size: number;
  crc: number;
}

export type Members<Content = Buffer | string> = Record<string, Content>;

function words(width: number, ...values: number[]): Buffer {
  const bytes = Buffer.alloc(width * values.length);
  values.forEach((value, index) => bytes.writeUIntLE(value, width * index, width));
  return bytes;
}

const latin1 = (text: string): Buffer => Buffer.from(text, 'latin1');

function pack(content: Buffer | string, isStored: boolean): Packed {
  const bytes = Buffer.from(content);
  return {
    packed: isStored ? bytes : deflateRawSync(bytes),
    size: bytes.length,
    crc: crc32(bytes),
  };
}

/** Each member has a time in 2024. Only `mimetype` is stored. */
export function zipOf(members: Members<Buffer | string | Packed>): Buffer {
  const [body, directory]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(members)) {
    const [name, isStored] = [Buffer.from(path), path === 'mimetype'];
    const { packed, size, crc } =
      typeof content === 'object' && 'packed' in content ? content : pack(content, isStored);
    const common = Buffer.concat([
      words(2, 20, 0x800, isStored ? 0 : 8, 0x6000, 0x58a5),
      words(4, crc, packed.length, size),
      words(2, name.length, 0),
    ]);
    body.push(latin1('PK\x03\x04'), common, name, packed);
    directory.push(latin1('PK\x01\x02\x14\0'), common, Buffer.alloc(10), words(4, offset), name);
    offset += 30 + name.length + packed.length;
  }
  const [entries, count] = [Buffer.concat(directory), Object.keys(members).length % 2 ** 16];
  const end = [
    latin1('PK\x05\x06'),
    words(2, 0, 0, count, count),
    words(4, entries.length, offset),
  ];
  return Buffer.concat([...body, entries, ...end, words(2, 0)]);
}

/** Each member belongs to the user `SECRET`. `types` gives the type flags of those that are no plain files. */
export function tarOf(members: Members, types: Members<string> = {}): Buffer {
  const blocks = Object.entries(members).flatMap(([name, content]) => {
    const [header, bytes] = [Buffer.alloc(512), Buffer.from(content)];
    const size = bytes.length.toString(8).padStart(11, '0');
    header.write(name);
    header.write(
      `0000644\0${'0001750\0'.repeat(2)}${size}\x0014600000000\0        ${types[name] ?? 0}`,
      100,
    );
    header.write('ustar\x0000SECRET', 257);
    header.write(
      `${header
        .reduce((sum, byte) => sum + byte, 0)
        .toString(8)
        .padStart(6, '0')}\0`,
      148,
    );
    return [header, bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

/** A PDF stream object, with one character for each byte. */
export function streamOf(entries: string, data: Buffer | string): string {
  const text = typeof data === 'string' ? data : data.toString('latin1');
  return `<<${entries}/Length ${text.length}>>\nstream\n${text}\nendstream`;
}

/** The objects are numbered from 1. The first is the catalog, and the second the document's information. */
export function pdfOf(objects: readonly string[]): Buffer {
  let [text, table] = ['%PDF-1.7\n%\xe2\xe3\xcf\xd3\n', '0000000000 65535 f \n'];
  for (const [index, object] of objects.entries()) {
    table += `${String(text.length).padStart(10, '0')} 00000 n \n`;
    text += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const count = objects.length + 1;
  const trailer = `<</Size ${count}/Root 1 0 R/Info 2 0 R/ID[(SECRET)(SECRET)]>>`;
  return latin1(
    `${text}xref\n0 ${count}\n${table}trailer\n${trailer}\nstartxref\n${text.length}\n%%EOF\n`,
  );
}
