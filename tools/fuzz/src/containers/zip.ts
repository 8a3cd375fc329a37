import { crc32 } from 'node:zlib';
import { concat, u16le, u32le, type Piece } from '../bytes.ts';

export type Member = readonly [name: string, content: Buffer];

const HEADER_BYTES = 30;

/** Reads what `writeZip` writes. */
export function readZip(file: Buffer): Member[] {
  const members: Member[] = [];
  for (let at = 0; file.toString('latin1', at, at + 4) === 'PK\x03\x04';) {
    const start = at + HEADER_BYTES + file.readUInt16LE(at + 26);
    const end = start + file.readUInt32LE(at + 18);
    members.push([file.toString('latin1', at + HEADER_BYTES, start), file.subarray(start, end)]);
    at = end;
  }
  return members;
}

/** Members are stored, since packing them would take longer than the case. */
export function writeZip(members: readonly Member[]): Buffer {
  const [body, directory]: [Piece[], Piece[]] = [[], []];
  let offset = 0;
  for (const [name, content] of members) {
    const sizes = [crc32(content), content.length, content.length].flatMap(u32le);
    const common = concat(['\x14\0\0\x08\0\0\0\x60\xa5\x58', [...sizes, ...u32le(name.length)]]);
    body.push('PK\x03\x04', common, name, content);
    directory.push('PK\x01\x02\x14\0', common, '\0'.repeat(10), u32le(offset), name);
    offset += HEADER_BYTES + name.length + content.length;
  }
  const [listed, count] = [concat(directory), u16le(members.length)];
  const end = ['PK\x05\x06\0\0\0\0', count, count, u32le(listed.length), u32le(offset), '\0\0'];
  return concat([...body, listed, ...end]);
}
