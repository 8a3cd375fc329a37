import { u16be, u32be, u8 } from '../../../bytes.ts';
import { boxesOf, findBox, requireBox, type Box } from '../../../containers/iso/reader.ts';
import { malformed, Unreadable } from '../../../refusal.ts';
import { groupOf, MAX_GROUP_DESCRIPTIONS, SAMPLE_GROUPS } from '../allowlist.ts';
import type { Packing } from '../codecs/pcm.ts';
import { checkSampleCount, entryCount, runsOf, sampleChunks, sampleSizes } from '../tables.ts';
import { KEPT_GROUPS, SampleList, type Sample } from './sample-list.ts';

/** Uncompressed sound is listed in pieces about as long as a frame of compressed sound. */
const PIECE_TICKS = 1024;
/** A fragment numbers its own descriptions from here, and those of the movie from 1. */
const FIRST_LOCAL_DESCRIPTION = 0x10001;

/** Gives each sample's value in turn, and undefined after the last run. */
function runReader(table: Box | undefined): () => number | undefined {
  const runs = table && runsOf(table);
  let [left, value] = [0, 0];
  return () => {
    while (left === 0) {
      const run = runs?.next();
      if (!run || run.done) return undefined;
      [left, value] = run.value;
    }
    left -= 1;
    return value;
  };
}

const groupBox = (parent: Box, type: string, group: string): Box | undefined =>
  boxesOf(parent, type).find(({ fields }) => groupOf(fields) === group);

function groupDescriptions(parent: Box, group: string): number[] {
  const table = groupBox(parent, 'sgpd', group);
  const width = SAMPLE_GROUPS.get(group);
  if (!table || !width) return [];
  const countAt = 8 + 4 * Math.min(u8(table.fields, 0), 2);
  return Array.from(
    { length: Math.min(u32be(table.fields, countAt), MAX_GROUP_DESCRIPTIONS) },
    (_, index) => {
      const at = countAt + 4 + index * width;
      // A description of one byte may be 0, which must differ from having none.
      return width === 2 ? u16be(table.fields, at) : 0x100 | u8(table.fields, at);
    },
  );
}

export type GroupDescriptions = ReadonlyMap<string, number[]>;

export const describedGroups = (parent: Box): GroupDescriptions =>
  new Map(KEPT_GROUPS.map((group) => [group, groupDescriptions(parent, group)]));

/** Gives a function that puts each sample of a table or a track fragment, in turn, in its groups. */
export function groupAssigner(parent: Box, ofMovie: GroupDescriptions): (sample: Sample) => Sample {
  const readers = KEPT_GROUPS.flatMap((group) => {
    const members = groupBox(parent, 'sbgp', group);
    return members
      ? { group, next: runReader(members), own: groupDescriptions(parent, group) }
      : [];
  });
  return (sample) => {
    for (const { group, next, own } of readers) {
      const index = next() ?? 0;
      sample[group] = own[index - FIRST_LOCAL_DESCRIPTION] ?? ofMovie.get(group)?.[index - 1] ?? 0;
    }
    return sample;
  };
}

/** A few bytes must not be able to claim millions of samples. */
export function checkSamplesFit(table: Box, count: number, fileSize: number): void {
  checkSampleCount(table, count);
  if (count > fileSize)
    throw new Unreadable(malformed(table, 'counts more samples than the file has bytes'));
}

export function newSample(
  offset: number,
  size: number,
  duration: number,
  description: number,
): Sample {
  return {
    offset,
    size,
    duration,
    delay: 0,
    isSync: true,
    description,
    roll: 0,
    prol: 0,
    'rap ': 0,
  };
}

export const piecesIn = (ticks: number): number => Math.ceil(ticks / PIECE_TICKS);

/** Lists a run of uncompressed sound, and returns where it ends. */
export function pushPieces(
  samples: SampleList,
  run: { start: number; samples: number; description: number },
  packing: Packing,
): number {
  const bytesOf = (ticks: number): number => Math.floor(ticks / packing.ticks) * packing.bytes;
  const step = Math.ceil(PIECE_TICKS / packing.ticks) * packing.ticks;
  for (let done = 0; done < run.samples; done += step) {
    const ticks = Math.min(step, run.samples - done);
    samples.push(newSample(run.start + bytesOf(done), bytesOf(ticks), ticks, run.description));
  }
  return run.start + bytesOf(run.samples);
}

function keyFrameFlags(stbl: Box, count: number): Uint8Array | undefined {
  const table = findBox(stbl, 'stss');
  if (!table) return undefined;
  const flags = new Uint8Array(count);
  for (let left = entryCount(table, 4, 4); left > 0; left -= 1)
    flags[u32be(table.fields, 4 + left * 4) - 1] = 1;
  return flags;
}

export function readSampleTable(
  stbl: Box,
  packing: Packing | undefined,
  fileSize: number,
): SampleList {
  const { count, sizeOf } = sampleSizes(stbl);
  const samples = new SampleList();
  checkSamplesFit(stbl, packing ? piecesIn(count) : count, fileSize);
  if (packing) {
    for (const chunk of sampleChunks(stbl)) {
      pushPieces(samples, chunk, packing);
      checkSampleCount(stbl, samples.length);
    }
    return samples;
  }

  const nextDuration = runReader(requireBox(stbl, 'stts'));
  const nextDelay = runReader(findBox(stbl, 'ctts'));
  const inGroups = groupAssigner(stbl, describedGroups(stbl));
  const keyFrames = keyFrameFlags(stbl, count);
  let duration = 0;
  for (const chunk of sampleChunks(stbl)) {
    for (let offset = chunk.start, left = chunk.samples; left > 0; left -= 1) {
      duration = nextDuration() ?? duration;
      const sample = newSample(offset, sizeOf(samples.length), duration, chunk.description);
      // QuickTime writes negative delays in the version that MP4 calls unsigned.
      sample.delay = (nextDelay() ?? 0) | 0;
      sample.isSync = keyFrames?.[samples.length] !== 0;
      samples.push(inGroups(sample));
      offset += sample.size;
    }
  }
  return samples;
}
