import { concat } from '../bytes.ts';
import { part, type Container, type Part } from './part.ts';

/** The types of what is written as it is, and of a sub-block, which gets a length. */
const [RAW, SUB_BLOCK] = ['', 'sub-block'];
export const IMAGE = ',';

const tableBytes = (flags: number): number => (flags & 0x80 ? 6 << (flags & 7) : 0);

function read(file: Buffer): Part[] {
  let at = 13 + tableBytes(file.readUInt8(10));
  const parts = [part(RAW, file.subarray(0, at))];
  while (at < file.length - 1) {
    const isImage = file[at] === IMAGE.charCodeAt(0);
    const end = at + (isImage ? 11 + tableBytes(file.readUInt8(at + 9)) : 2);
    const found = part(isImage ? IMAGE : '!', file.subarray(at + 1, end));
    for (at = end; file[at] !== 0; at += 1 + file.readUInt8(at))
      found.children.push(part(SUB_BLOCK, file.subarray(at + 1, at + 1 + file.readUInt8(at))));
    parts.push(found);
    at++;
  }
  return [...parts, part(RAW, ';')];
}

function block({ type, data, children, statedLength = data.length }: Part): Buffer {
  if (type === RAW) return data;
  if (type === SUB_BLOCK) return concat([[statedLength], data]);
  return concat([type, data, ...children.map(block), [0]]);
}

export const gif: Container = {
  read,
  write: (parts) => concat(parts.map(block)),
  spareParts: [
    part('!', '\x01\x0c', Buffer.alloc(12)),
    part('!', '\xff\x0bANIMEXTS1.0\x05\x02\0\0\0\0\x03\x01\0\0'),
    part(RAW, [0]),
  ],
};
