import { concat, u32be } from '../bytes.ts';
import { part, type Container, type Part } from './part.ts';

/** Besides those whose ids have four bytes. */
const HOLD_ELEMENTS = new Set(['ae', 'e0', 'e1', 'a0', 'bb', 'b7', '7373', '67c8', '55b0']);

const widthAt = (file: Buffer, at: number): number => Math.clz32(file.readUInt8(at)) - 23;

function read(file: Buffer): Part[] {
  const parts: Part[] = [];
  for (let at = 0; at < file.length;) {
    const id = file.subarray(at, (at += widthAt(file, at)));
    const width = widthAt(file, at);
    const length = file
      .subarray(at, (at += width))
      .reduce((sum, byte, index) => sum * 256 + (index === 0 ? byte & (0xff >> width) : byte), 0);
    const body = file.subarray(at, (at += length));
    const type = id.toString('latin1');
    const holdsElements = id.length === 4 || HOLD_ELEMENTS.has(id.toString('hex'));
    parts.push(holdsElements ? { ...part(type), children: read(body) } : part(type, body));
  }
  return parts;
}

function element({ type, data, children, statedLength }: Part): Buffer {
  const body = concat([data, ...children.map(element)]);
  // Some wrong lengths become "unknown", as a live recorder writes them.
  const isUnknown = statedLength !== undefined && statedLength % 2 === 1;
  const length = isUnknown ? [0xff] : concat([[8], u32be(statedLength ?? body.length)]);
  return concat([type, length, body]);
}

export const ebml: Container = {
  read,
  write: (parts) => concat(parts.map(element)),
  spareParts: [part('\xec', 'void'), part('\xb9', [0]), part('\x19\x41\xa4\x69', 'Exif\0\0MM')],
};
