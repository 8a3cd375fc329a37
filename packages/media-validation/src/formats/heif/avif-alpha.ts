import { ascii, u16be, u32be, u8 } from '../../bytes.ts';
import { asU32be, join, type Part } from '../../join.ts';

const TRANSFORMS = ['clap', 'irot', 'imir'];
const HEADER_BYTES = 8;
/** With a version and flags. */
const FULL_HEADER_BYTES = 12;
const MAX_BOXES = 1000;

interface Span {
  type: string;
  start: number;
  end: number;
}

/** Stops at the first box that does not state a plain size that fits. */
function boxesIn(file: Uint8Array, from: number, limit: number): Span[] {
  const boxes: Span[] = [];
  for (let start = from; start < limit && boxes.length < MAX_BOXES;) {
    const end = start + u32be(file, start);
    if (end < start + HEADER_BYTES || end > limit) break;
    boxes.push({ type: ascii(file, start + 4, 4), start, end });
    start = end;
  }
  return boxes;
}

/** An item's id has four bytes in the later versions of a box. */
const idBytesIn = (file: Uint8Array, box: Span): number => (u8(file, box.start + 8) > 0 ? 4 : 2);
const idAt = (file: Uint8Array, at: number, bytes: number): number =>
  (bytes === 4 ? u32be : u16be)(file, at);

interface ItemProperties {
  id: number;
  countAt: number;
  end: number;
  /** Those that crop, turn or mirror, as they are written. */
  transforms: Uint8Array[];
}

function readAssociations(file: Uint8Array, ipma: Span, properties: Span[]): ItemProperties[] {
  const [idBytes, width] = [idBytesIn(file, ipma), 1 + (u8(file, ipma.start + 11) & 1)];
  const items: ItemProperties[] = [];
  for (let at = ipma.start + FULL_HEADER_BYTES + 4; at < ipma.end && items.length < MAX_BOXES;) {
    const countAt = at + idBytes;
    const end = countAt + 1 + width * u8(file, countAt);
    const transforms: Uint8Array[] = [];
    for (let entry = countAt + 1; entry < end; entry += width) {
      const number = width === 2 ? u16be(file, entry) & 0x7fff : u8(file, entry) & 0x7f;
      if (TRANSFORMS.includes(properties[number - 1]?.type ?? ''))
        transforms.push(file.subarray(entry, entry + width));
    }
    items.push({ id: idAt(file, at, idBytes), countAt, end, transforms });
    at = end;
  }
  return items;
}

/**
 * libavif long gave a crop, turn or mirror only to the colours, and browsers apply it to the alpha
 * plane too. libheif does so only if the file says so, which the result does.
 */
export function withAlphaAligned(file: Uint8Array): Uint8Array {
  const inside = (box: Span | undefined, header: number): Span[] =>
    box ? boxesIn(file, box.start + header, box.end) : [];
  const find = (boxes: Span[], name: string): Span | undefined =>
    boxes.find(({ type }) => type === name);

  const meta = find(boxesIn(file, 0, file.length), 'meta');
  const parts = inside(meta, FULL_HEADER_BYTES);
  const [pitm, iref, iprp] = ['pitm', 'iref', 'iprp'].map((name) => find(parts, name));
  const [ipco, ipma] = ['ipco', 'ipma'].map((name) => find(inside(iprp, HEADER_BYTES), name));
  if (!meta || !pitm || !iref || !iprp || !ipma) return file;

  const primary = idAt(file, pitm.start + FULL_HEADER_BYTES, idBytesIn(file, pitm));
  const idBytes = idBytesIn(file, iref);
  const planes = inside(iref, FULL_HEADER_BYTES)
    .filter(
      ({ type, start }) =>
        type === 'auxl' && idAt(file, start + HEADER_BYTES + idBytes + 2, idBytes) === primary,
    )
    .map(({ start }) => idAt(file, start + HEADER_BYTES, idBytes));
  const items = readAssociations(file, ipma, inside(ipco, HEADER_BYTES));
  const transforms = items.find(({ id }) => id === primary)?.transforms ?? [];
  const bare = items.filter((item) => planes.includes(item.id) && item.transforms.length === 0);
  if (transforms.length === 0 || bare.length === 0) return file;

  const added = join(transforms);
  const pieces: Part[] = [];
  let at = meta.start;
  for (const { countAt, end } of bare) {
    const count = u8(file, countAt) + transforms.length;
    pieces.push(file.subarray(at, countAt), [count], file.subarray(countAt + 1, end), added);
    at = end;
  }
  const grown = join([...pieces, file.subarray(at, meta.end)]);
  for (const { start, end } of [meta, iprp, ipma])
    grown.set(asU32be(end - start + bare.length * added.length), start - meta.start);

  // The longer box goes last and the old one becomes padding, so that no data moves.
  return join([file.subarray(0, meta.start + 4), 'free', file.subarray(meta.start + 8), grown]);
}
