import { u32be, u64be, u8 } from '../../../bytes.ts';
import { boxesOf, findBox, openBox, requireBox, type Box } from '../../../containers/iso/reader.ts';
import { malformed, Unreadable } from '../../../refusal.ts';
import { packingOf, type Packing } from '../codecs/pcm.ts';
import type { Sample, SampleList } from './sample-list.ts';
import { checkSamplesFit, groupAssigner, newSample, piecesIn, pushPieces } from './samples.ts';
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
/** Of a track that is no picture or sound, enough samples to tell what it holds. */
const SURVEYED_SAMPLES = 16;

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

function startOfRun(trun: Box, base: number, next: number): number {
  const stated = optionalFields(trun)(RUN.offset);
  return stated === undefined ? next : base + (stated | 0);
}

/** Hands `add` the first `wanted` samples of a run, and returns where its data ends. */
function readRun(
  trun: Box,
  start: number,
  defaults: Defaults,
  wanted: number,
  add: (sample: Sample) => void,
): number {
  const next = optionalFields(trun);
  next(RUN.offset);
  const firstFlags = next(RUN.firstFlags);
  const count = u32be(trun.fields, 4);
  const listsSizes = (u32be(trun.fields, 0) & RUN.size) !== 0;
  let offset = start;
  for (let index = 0; index < count; index += 1) {
    if (index >= wanted && !listsSizes) return offset + (count - index) * defaults.size;
    const duration = next(RUN.duration) ?? defaults.duration;
    const sample = newSample(
      offset,
      next(RUN.size) ?? defaults.size,
      duration,
      defaults.description,
    );
    const flags = next(RUN.flags) ?? (index === 0 ? firstFlags : undefined) ?? defaults.flags;
    sample.delay = (next(RUN.delay) ?? 0) | 0;
    sample.isSync = (flags & (IS_NOT_SYNC | DEPENDS_ON_OTHERS)) === 0;
    if (index < wanted) add(sample);
    offset += sample.size;
  }
  return offset;
}

/** A gap goes to the sample before it, so that no later sample moves. */
export function bridgeGap({ trak }: Track, samples: SampleList, ticks: number): void {
  if (samples.length > 0 && !samples.lengthenLast(ticks) && ticks > 0)
    throw new Unreadable(malformed(trak, 'has an impossible time'));
}

function startFragment(track: Track, decodeTime: number | undefined): void {
  const { appended } = track;
  if (decodeTime === undefined || !track.kind) return;
  const start = decodeTime - appended.samples.ticks;
  if (appended.samples.length === 0 || appended.start === undefined) appended.start = start;
  else bridgeGap(track, appended.samples, start - appended.start);
}

function decodeTimeOf(traf: Box): number | undefined {
  const fields = findBox(traf, 'tfdt')?.fields;
  return fields && (u8(fields, 0) === 1 ? u64be : u32be)(fields, 4);
}

/** Returns a function that adds the samples of a moof box to their tracks, and says if it had any. */
export function fragmentReader(
  moov: Box,
  tracks: readonly Track[],
  fileSize: number,
): (moof: Box) => boolean {
  const mvex = findBox(moov, 'mvex');
  const extensions = mvex ? boxesOf(openBox(mvex), 'trex') : [];
  const trexById = new Map(extensions.map(({ fields }) => [u32be(fields, 4), fields]));
  const trackById = new Map(tracks.map((track) => [track.id, track]));
  const packings = new Map<Box, Packing>();
  let listed = 0;

  return (moof) => {
    const listedBefore = listed;
    let next = moof.offset;
    for (const traf of boxesOf(moof, 'traf')) {
      const tfhd = requireBox(traf, 'tfhd');
      const id = u32be(tfhd.fields, 4);
      const track = trackById.get(id);
      const trex = trexById.get(id);
      if (!trex) throw new Unreadable(malformed(tfhd, 'names a track that the movie lacks'));
      const header = readHeader(tfhd, trex);
      const base = header.base ?? (u32be(tfhd.fields, 0) & HEADER.baseIsMoof ? moof.offset : next);

      const inGroups = groupAssigner(traf, track?.groups ?? new Map());
      const add = (sample: Sample): void => track?.appended.samples.push(inGroups(sample));
      const runs = boxesOf(traf, 'trun');
      if (track && runs.length > 0) startFragment(track, decodeTimeOf(traf));
      next = base;
      for (const trun of runs) {
        const count = u32be(trun.fields, 4);
        const start = startOfRun(trun, base, next);
        const [entry] = track?.kind === 'sound' ? track.entries : [];
        const isPacked = entry && header.duration === 1 && !(u32be(trun.fields, 0) & RUN.duration);
        if (track) track.sampleCount += count;
        if (track?.kind) listed += isPacked ? piecesIn(count) : count;
        checkSamplesFit(trun, listed, fileSize);
        if (track && isPacked) {
          track.appended.isPacked = true;
          const run = { start, samples: count, description: header.description };
          const packing = packings.get(entry) ?? packingOf(entry);
          packings.set(entry, packing);
          next = pushPieces(track.appended.samples, run, packing);
        } else {
          const surveyed = track && track.appended.samples.length < SURVEYED_SAMPLES ? 1 : 0;
          next = readRun(trun, start, header, track?.kind ? count : surveyed, add);
        }
      }
    }
    return listed > listedBefore;
  };
}
