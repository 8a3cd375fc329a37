import { bytes, overwritten, u16be, u16le, u32be, u32le } from '../bytes.ts';
import type { Random } from '../random.ts';

const EDGES = [
  0, 0, 1, 1, 2, 3, 4, 7, 8, 12, 16, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0x8000, 0xffff, 0x10000,
  0xffffff, 0x7fffffff, 0x80000000, 0xfffffff8, 0xffffffff,
];

/** A number where counts and lengths go wrong: at an edge of its width, or just off the truth. */
export const oddNumber = (random: Random, truth: number): number =>
  random.oneIn(2) ? random.pick(EDGES) : (truth + random.below(19) - 9) >>> 0;

/** Leaves `data` as it is. Most changes keep the length, and fall among the fields at the start. */
export function mutateBytes(random: Random, data: Buffer): Buffer {
  const at = random.below(random.oneIn(2) ? Math.min(data.length, 32) : data.length);
  const word = at & ~3;
  const length = 1 + random.below(random.pick([1, 4, 16, 200]));
  switch (random.below(15)) {
    case 0:
    case 1:
      return overwritten(data, at, [(data[at] ?? 0) ^ (1 << random.below(8))]);
    case 2:
      return overwritten(data, at, [random.below(256)]);
    case 3:
      return overwritten(data, at, [oddNumber(random, data[at] ?? 0)]);
    case 4:
      return overwritten(data, at, random.pick([u16be, u16le, u32be, u32le])(random.pick(EDGES)));
    case 5:
    case 6: {
      const truth = word + 4 <= data.length ? data.readUInt32BE(word) : 0;
      return overwritten(data, word, u32be(oddNumber(random, truth)));
    }
    case 7:
      return overwritten(data, at, data.subarray(random.below(data.length)).subarray(0, length));
    case 8:
      return data.subarray(0, random.oneIn(2) ? at : -length);
    case 9:
      return bytes(data.subarray(0, at), data.subarray(at + length));
    case 10:
      return bytes(data.subarray(0, at + length), data.subarray(at));
    case 11:
    case 12:
      return overwritten(data, random.oneIn(2) ? word : at, random.hint());
    case 13:
      return bytes(data.subarray(0, at), random.hint(), data.subarray(at));
    default:
      return bytes(data, Buffer.alloc(length, random.pick([0, 0xff, 0x41])));
  }
}

/** Changes bytes anywhere, and not mostly at the start. Offsets mostly stay right. */
export function mutateAnywhere(random: Random, data: Buffer): Buffer {
  if (random.oneIn(4)) return mutateBytes(random, data);
  const at = random.below(data.length);
  const changed = mutateBytes(random, data.subarray(at, at + 32));
  const end = at + (random.oneIn(8) ? 32 : changed.length);
  return bytes(data.subarray(0, at), changed, data.subarray(end));
}
