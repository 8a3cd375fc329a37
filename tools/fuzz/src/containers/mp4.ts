import { bytes, concat, u32be } from '../bytes.ts';
import { mutateBytes } from '../mutate/bytes.ts';
import { part, type Container, type Part } from './part.ts';

const PLAIN_PARENTS = 'moov trak edts mdia minf dinf stbl moof traf mvex udta ilst iprp ipco';
const FIELD_BYTES = new Map<string, number>([
  ...PLAIN_PARENTS.split(' ').map((type) => [type, 0] as const),
  ...Object.entries({ dref: 8, stsd: 8, avc1: 78, avc3: 78, hvc1: 78, hev1: 78, iref: 4 }),
]);

/** QuickTime's sound descriptions are longer, and its meta box has no version. */
function fieldBytes(type: string, payload: Buffer): number {
  if (type === 'mp4a' && payload.length > 28) return payload[9] === 1 ? 44 : 28;
  if (type === 'meta') return payload.readUInt32BE() === 0 ? 4 : 0;
  return FIELD_BYTES.get(type) ?? payload.length;
}

function read(file: Buffer): Part[] {
  const parts: Part[] = [];
  for (let at = 0; at + 8 <= file.length; at += file.readUInt32BE(at)) {
    if (file.readUInt32BE(at) < 8) throw new RangeError('The box has no usual size.');
    const type = file.toString('latin1', at + 4, at + 8);
    const payload = file.subarray(at + 8, at + file.readUInt32BE(at));
    const fields = fieldBytes(type, payload);
    const children = read(payload.subarray(fields));
    parts.push({ ...part(type, payload.subarray(0, fields)), children });
  }
  return parts;
}

const sizeOf = ({ data, children }: Part): number =>
  children.reduce((sum, child) => sum + sizeOf(child), 8 + data.length);

function startOfMedia(parts: Part[]): number {
  const before = parts.slice(
    0,
    parts.findIndex(({ type }) => type === 'mdat'),
  );
  return before.reduce((sum, one) => sum + sizeOf(one), 8);
}

function shiftChunks(stco: Buffer, distance: number): void {
  for (let at = 8; at + 4 <= stco.length; at += 4)
    stco.writeUInt32BE((stco.readUInt32BE(at) + distance) >>> 0, at);
}

function write(parts: Part[]): Buffer {
  const file = Buffer.alloc(parts.reduce((sum, one) => sum + sizeOf(one), 0));
  const media = startOfMedia(parts);
  let at = 0;
  function writeBox({ type, data, children, statedLength }: Part): void {
    const start = at;
    file.write(type, start + 4, 'latin1');
    file.set(data, start + 8);
    at += 8 + data.length;
    if (type === 'stco') shiftChunks(file.subarray(start + 8, at), media);
    children.forEach(writeBox);
    file.writeUInt32BE(statedLength ?? at - start, start);
  }
  parts.forEach(writeBox);
  return file;
}

const table = (type: string, ...words: number[]): Part => part(type, concat(words.map(u32be)));

/** In the parts, chunk offsets count from the start of the media, so that they stay right. */
export const mp4: Container = {
  read(file) {
    const parts = read(file);
    const media = startOfMedia(parts);
    const rebase = ({ type, data, children }: Part): void =>
      type === 'stco' ? shiftChunks(data, -media) : children.forEach(rebase);
    parts.forEach(rebase);
    return parts;
  },
  write,
  // Frames keep their place, so that the tables still find them.
  mutateInside(random, { type, data }) {
    if (type !== 'mdat' || random.oneIn(4)) return undefined;
    const at = random.below(data.length);
    const changed = bytes(data);
    mutateBytes(random, data.subarray(at, at + 64)).copy(changed, at);
    return changed;
  },
  spareParts: [
    table('co64', 0, 1, 0, 48),
    table('elst', 0, 2, 100, -1, 0x10000, 200, 1024, 0x10000),
    table('elst', 0, 2, 100, 0, 0x10000, 100, 3072, 0x20000),
    table('elst', 1 << 24, 1, 0, 200, 0, 1024, 0x10000),
    table('stsz', 0, 4, 4),
    table('stz2', 0, 8, 4, 0x04040404),
    part('sgpd', '\x01\0\0\0roll', u32be(2), u32be(1), '\xff\xff'),
    part('sbgp', '\0\0\0\0roll', u32be(1), u32be(2), u32be(1)),
    table('sdtp', 0, 0x20101010),
    table('clap', 8, 1, 8, 1, 0, 1, 0, 1),
    table('clli', 0),
    table('free', 0, 0),
    part('fiel', [1, 0]),
    part('colr', 'nclc\0\x01\0\x01\0\x01'),
    part('colr', 'prof'),
    part('uuid', Buffer.alloc(20, 1)),
    part('hvc1', Buffer.alloc(78)),
  ],
};
