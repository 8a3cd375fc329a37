import { hasAscii, u16be, u32be, u8 } from '../bytes.ts';
import type { NoteRemoval, Removed } from '../clean/removed.ts';
import { textOf } from './tiff-directory.ts';

const IPTC_RESOURCE = 0x0404;
const THUMBNAIL_RESOURCES = new Set([0x0409, 0x040c]);

/** The datasets of IPTC's application record. */
const DATASETS: [Removed, number[]][] = [
  ['location', [26, 27, 90, 92, 95, 100, 101]],
  ['author', [80, 110, 116, 118, 122]],
  ['time', [55, 60, 62, 63]],
  ['software', [65]],
  ['text', [5, 25, 105, 120]],
];

export function noteIptc(iptc: Uint8Array, note: NoteRemoval): void {
  for (let at = 0; u8(iptc, at) === 0x1c; at += 5 + u16be(iptc, at + 3)) {
    const [kind] = DATASETS.find(([, numbers]) => numbers.includes(u8(iptc, at + 2))) ?? [];
    const value = iptc.subarray(at + 5, at + 5 + u16be(iptc, at + 3));
    if (kind && u8(iptc, at + 1) === 2 && value.length > 0) note(kind, textOf(value));
  }
}

const even = (length: number): number => length + (length % 2);

/** Notes what a run of Photoshop's image resources holds. */
export function notePhotoshop(resources: Uint8Array, note: NoteRemoval): void {
  note('other');
  for (let at = 0; hasAscii(resources, at, '8BIM');) {
    const id = u16be(resources, at + 4);
    const start = at + 6 + even(1 + u8(resources, at + 6)) + 4;
    const length = u32be(resources, start - 4);
    if (id === IPTC_RESOURCE) noteIptc(resources.subarray(start, start + length), note);
    if (THUMBNAIL_RESOURCES.has(id)) note('embedded_image');
    at = start + even(length);
  }
}
