import { concat, u16be, u32le } from '../bytes.ts';
import { mutateEmbedded } from '../mutate/metadata.ts';
import { part, type Container, type Part } from './part.ts';

/** The type of what has no marker or length: coded data, the end marker and trailers. */
export const RAW = '';
export const SOS = '\xda';

function read(file: Buffer): Part[] {
  const parts: Part[] = [];
  let at = 2;
  while (file[at + 1] !== 0xd9) {
    const type = file.toString('latin1', at + 1, at + 2);
    const end = at + 2 + file.readUInt16BE(at + 2);
    parts.push(part(type, file.subarray(at + 4, end)));
    at = end;
    while (file.readUInt8(at) !== 0xff || file[at + 1] === 0) at++;
    if (at > end) parts.push(part(RAW, file.subarray(end, at)));
  }
  return [...parts, part(RAW, file.subarray(at))];
}

export const jpeg: Container = {
  read,
  write: (parts) =>
    concat([
      '\xff\xd8',
      ...parts.flatMap(({ type, data, statedLength = data.length }) =>
        type === RAW ? [data] : [[0xff, type.charCodeAt(0), ...u16be(statedLength + 2)], data],
      ),
    ]),
  mutateInside: (random, { data }) => mutateEmbedded(random, data),
  spareParts: [
    part('\xe0', 'JFIF\0\x01\x01\0\0\x01\0\x01\0\0'),
    part('\xe0', 'JFXX\0\x10'),
    part('\xee', 'Adobe\0\x64\0\0\0\0\x01'),
    part('\xe2', 'MPF\0'),
    part('\xe2', 'urn:iso:std:iso:ts:21496:-1\0'),
    part('\xdd', u16be(1)),
    part('\xdc', u16be(8)),
    part('\xc3', [8, 0, 8, 0, 8, 1, 1, 0x11, 0]),
    part('\xc1', [8, 0, 8, 0, 8, 4, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0, 4, 0x11, 0]),
    part(RAW, '\xff\xd0'),
    part(RAW, '\xff\xff'),
    part(RAW, '\0\0\0\x18ftypmp42'),
    part(RAW, 'dataSEFH', ...[1, 1, 0, 4, 4, 24].map(u32le), 'SEFT'),
  ],
};
