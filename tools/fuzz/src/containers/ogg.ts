import { concat, u32le } from '../bytes.ts';
import { part, type Container, type Part } from './part.ts';

function checksum(page: Buffer): number {
  let value = 0;
  for (const byte of page) {
    value ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) value = (value << 1) ^ (value < 0 ? 0x04c11db7 : 0);
  }
  return value >>> 0;
}

/** A page is a part that holds its fields, and its children are its segments. */
function read(file: Buffer): Part[] {
  const pages: Part[] = [];
  for (let at = 0; at < file.length;) {
    const page = part('OggS', file.subarray(at + 4, at + 22));
    const lengths = file.subarray(at + 27, at + 27 + file.readUInt8(at + 26));
    at += 27 + lengths.length;
    for (const length of lengths) page.children.push(part('', file.subarray(at, (at += length))));
    pages.push(page);
  }
  return pages;
}

function writePage({ type, data, children }: Part): Buffer {
  const segments = children.map((segment) => segment.data.subarray(0, 255));
  const lengths = children.map(({ statedLength }, at) => statedLength ?? segments[at]?.length ?? 0);
  const withChecksum = (value: number): Buffer =>
    concat([type, data, u32le(value), [segments.length], lengths, ...segments]);
  return withChecksum(checksum(withChecksum(0)));
}

export const oggPages: Container = {
  read,
  write: (pages) => concat(pages.map(writePage)),
  spareParts: [part('', 'fishead\0'), part('', Buffer.alloc(255))],
};
