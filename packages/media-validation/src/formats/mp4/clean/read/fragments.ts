import { u32be, u64be, u8 } from '../../../../bytes.ts';
import { boxesOf, findBox, openBox, requireBox, type Box } from '../../reader.ts';
import { checkSampleCount } from '../../samples.ts';
import { malformed, Unreadable } from '../../../../refusal.ts';
import { assignGroups, checkSamplesFit, type Sample } from './samples.ts';
import type { Track } from './track.ts';

const HEADER = {
  base: 1,
  description: 2,
  duration: 8,
  size: 0x10,
  flags: 0x20,
  baseIsMoof: 0x20000,
};
const RUN = { offset: 1, firstFlags: 4, duration: 0x100, size: 0x200, flags: 0x400, delay: 0x800 };
const IS_NOT_SYNC = 0x10000;
const DEPENDS_ON_OTHERS = 0x1000000;
/** Of a track that cannot be copied, enough fragments to tell what it holds. */
const SURVEYED_FRAGMENTS = 16;

interface Defaults {
  description: number;
  duration: number;
  size: number;
  flags: number;
}

/** Reads, in order, the fields that a box has only where its flags say so. */
function optionalFields(box: Box): (flag: number, width?: 4 | 8) => number | undefined {
  const flags = u32be(box.fields, 0);
  let at = 8;
  return (flag, width = 4) => {
    if ((flags & flag) === 0) return undefined;
    at += width;
    if (at > box.fields.length) throw new Unreadable(malformed(box, 'is shorter than its fields'));
    return (width === 8 ? u64be : u32be)(box.fields, at - width);
  };
}

function readHeader(tfhd: Box, trex: Uint8Array): Defaults & { base: number | undefined } {
  const next = optionalFields(tfhd);
  return {
    base: next(HEADER.base, 8),
    description: next(HEADER.description) ?? u32be(trex, 8),
    duration: next(HEADER.duration) ?? u32be(trex, 12),
    size: next(HEADER.size) ?? u32be(trex, 16),
    flags: next(HEADER.flags) ?? u32be(trex, 20),
  };
}

/** Adds a run to `samples`, up to `most` of them, and returns where its data ends. */
function readRun(
  trun: Box,
  place: { base: number; next: number },
  defaults: Defaults,
  samples: Sample[],
  most: number,
): number {
  const next = optionalFields(trun);
  const stated = next(RUN.offset);
  const firstFlags = next(RUN.firstFlags);
  const count = u32be(trun.fields, 4);
  const listsSizes = (u32be(trun.fields, 0) & RUN.size) !== 0;
  let offset = stated === undefined ? place.next : place.base + (stated | 0);
  for (let index = 0; index < count; index += 1) {
    if (samples.length >= most && !listsSizes) return offset + (count - index) * defaults.size;
    const duration = next(RUN.duration) ?? defaults.duration;
    const size = next(RUN.size) ?? defaults.size;
    const flags = next(RUN.flags) ?? (index === 0 ? firstFlags : undefined) ?? defaults.flags;
    const compositionOffset = (next(RUN.delay) ?? 0) | 0;
    const isSync = (flags & (IS_NOT_SYNC | DEPENDS_ON_OTHERS)) === 0;
    const { description } = defaults;
    if (samples.length < most) {
      samples.push({ offset, size, duration, compositionOffset, isSync, description });
    }
    offset += size;
  }
  return offset;
}

function decodeTimeOf(traf: Box): number | undefined {
  const fields = findBox(traf, 'tfdt')?.fields;
  return fields && (u8(fields, 0) === 1 ? u64be : u32be)(fields, 4);
}

/** Returns a function that adds the samples of a moof box to their tracks. */
export function fragmentReader(
  moov: Box,
  tracks: readonly Track[],
  fileSize: number,
): (moof: Box) => void {
  const mvex = findBox(moov, 'mvex');
  const extensions = mvex ? boxesOf(openBox(mvex), 'trex') : [];
  const trexById = new Map(extensions.map(({ fields }) => [u32be(fields, 4), fields]));
  const trackById = new Map(tracks.map((track) => [track.id, track]));
  let framesSoFar = 0;

  return (moof) => {
    let next = moof.offset;
    for (const traf of boxesOf(moof, 'traf')) {
      const tfhd = requireBox(traf, 'tfhd');
      const id = u32be(tfhd.fields, 4);
      const track = trackById.get(id);
      const trex = trexById.get(id);
      if (!trex) throw new Unreadable(malformed(tfhd, 'names a track that the movie lacks'));
      const header = readHeader(tfhd, trex);
      const base = header.base ?? (u32be(tfhd.fields, 0) & HEADER.baseIsMoof ? moof.offset : next);

      const samples: Sample[] = [];
      next = base;
      for (const trun of boxesOf(traf, 'trun')) {
        const count = u32be(trun.fields, 4);
        if (track) track.sampleCount += count;
        if (track?.isFramed) framesSoFar += count;
        checkSampleCount(trun, framesSoFar);
        checkSamplesFit(trun, framesSoFar, fileSize);
        next = readRun(trun, { base, next }, header, samples, track?.isFramed ? Infinity : 1);
      }
      if (!track || samples.length === 0) continue;
      assignGroups(traf, samples, track.groups);
      if (track.isFramed || track.fragments.length < SURVEYED_FRAGMENTS) {
        track.fragments.push({ decodeTime: decodeTimeOf(traf), samples });
      }
    }
  };
}
