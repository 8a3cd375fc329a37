// HEVC and AV1 data without the units that hold an encoder's messages. A still picture needs none of them.

import { u16be, u8 } from '../../bytes.ts';
import type { Part } from '../../join.ts';
import { malformed, Unreadable } from '../../refusal.ts';
import { HEIF_DATA } from './reader.ts';

const overrun = (): Unreadable =>
  new Unreadable(malformed(HEIF_DATA, 'holds a picture whose units do not fit'));

/** Slices come first in H.265's numbering, and then the three parameter sets. */
const LAST_NEEDED_UNIT = 34;
const HVCC_FIELD_BYTES = 22;

export function hevcConfiguration(hvcC: Uint8Array): Part[] {
  const arrays: Part[] = [];
  let at = HVCC_FIELD_BYTES + 1;
  if (at > hvcC.length) throw overrun();
  for (let left = u8(hvcC, HVCC_FIELD_BYTES); left > 0; left--) {
    const start = at;
    at += 3;
    for (let units = u16be(hvcC, start + 1); units > 0 && at <= hvcC.length; units--)
      at += 2 + u16be(hvcC, at);
    if (at > hvcC.length) throw overrun();
    if ((u8(hvcC, start) & 0x3f) <= LAST_NEEDED_UNIT) arrays.push(hvcC.subarray(start, at));
  }
  return [hvcC.subarray(0, HVCC_FIELD_BYTES), [arrays.length], ...arrays];
}

export function hevcUnits(data: Uint8Array, hvcC: Uint8Array, count: () => void): Part[] {
  const lengthBytes = 1 + (u8(hvcC, HVCC_FIELD_BYTES - 1) & 3);
  const units: Part[] = [];
  for (let at = 0; at < data.length;) {
    count();
    const start = at + lengthBytes;
    const end = start + data.subarray(at, start).reduce((length, byte) => length * 256 + byte, 0);
    if (end > data.length) throw overrun();
    if (end > start && (u8(data, start) >> 1) % 64 <= LAST_NEEDED_UNIT)
      units.push(data.subarray(at, end));
    at = end;
  }
  return units;
}

/** Sequence and frame headers, delimiters, tiles and frames (AV1, section 6.2.2). */
const NEEDED_OBUS = [1, 2, 3, 4, 6, 7];
const OBU = { hasSize: 0x02, hasExtension: 0x04 };

export function av1Units(data: Uint8Array, count: () => void): Part[] {
  const units: Part[] = [];
  for (let start = 0; start < data.length;) {
    count();
    const header = u8(data, start);
    let end = start + (header & OBU.hasExtension ? 2 : 1);
    let size = header & OBU.hasSize ? 0 : data.length - end;
    for (let scale = 1, hasMore = header & OBU.hasSize; hasMore; scale *= 128) {
      hasMore = u8(data, end) & 0x80;
      size += (u8(data, end++) & 0x7f) * scale;
    }
    end += size;
    if (!(end <= data.length)) throw overrun();
    if (NEEDED_OBUS.includes((header >> 3) & 15)) units.push(data.subarray(start, end));
    start = end;
  }
  return units;
}
