import { u16be, u32be, u8 } from '../../../../bytes.ts';
import { groupOf, MAX_GROUP_DESCRIPTIONS, SAMPLE_GROUPS } from '../../allowlist.ts';
import { boxesOf, findBox, requireBox, type Box } from '../../reader.ts';
import { entryCount, runsOf, sampleChunks, sampleSizes } from '../../samples.ts';
import { malformed, Unreadable } from '../../../../refusal.ts';

/** The groups that say how much to decode before a sample is right, and where else to seek to. */
export const KEPT_GROUPS = ['roll', 'prol', 'rap '] as const;

/** A frame of picture or sound. In a group, it holds the group's description as a number. */
export interface Sample extends Partial<Record<(typeof KEPT_GROUPS)[number], number>> {
  offset: number;
  size: number;
  duration: number;
  compositionOffset: number;
  isSync: boolean;
  /** Which sample entry describes it, from 1. */
  description: number;
}

export const totalDuration = (samples: readonly Sample[]): number =>
  samples.reduce((sum, { duration }) => sum + duration, 0);

/** Runs that go past the last sample are ignored, as players do. */
function forEachInRuns(
  table: Box | undefined,
  samples: readonly Sample[],
  visit: (sample: Sample, value: number) => void,
): number {
  let done = 0;
  for (const [length, value] of table ? runsOf(table) : []) {
    for (const sample of samples.slice(done, done + length)) visit(sample, value);
    done += length;
  }
  return done;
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
    (_, index) => (width === 2 ? u16be : u8)(table.fields, countAt + 4 + index * width),
  );
}

/** A fragment numbers its own descriptions from here, and those of the movie from 1. */
const FIRST_LOCAL_DESCRIPTION = 0x10001;

export type GroupDescriptions = ReadonlyMap<string, number[]>;

export const describedGroups = (parent: Box): GroupDescriptions =>
  new Map(KEPT_GROUPS.map((group) => [group, groupDescriptions(parent, group)]));

/** `parent` is the sample table or the track fragment that the samples come from. */
export function assignGroups(parent: Box, samples: Sample[], ofMovie: GroupDescriptions): void {
  for (const group of KEPT_GROUPS) {
    const local = groupDescriptions(parent, group);
    forEachInRuns(groupBox(parent, 'sbgp', group), samples, (sample, index) => {
      const value = local[index - FIRST_LOCAL_DESCRIPTION] ?? ofMovie.get(group)?.[index - 1];
      if (value !== undefined) sample[group] = value;
    });
  }
}

/** Each sample gets an object, so a few bytes must not be able to claim a million of them. */
export function checkSamplesFit(table: Box, count: number, fileSize: number): void {
  if (count > fileSize)
    throw new Unreadable(malformed(table, 'counts more samples than the file has bytes'));
}

export function readSampleTable(stbl: Box, fileSize: number): Sample[] {
  const { count: total, sizeOf } = sampleSizes(stbl);
  checkSamplesFit(stbl, total, fileSize);
  const keyFrames = findBox(stbl, 'stss');
  const samples: Sample[] = [];
  for (const { start, samples: count, description } of sampleChunks(stbl)) {
    for (let offset = start, left = count; left > 0; left -= 1) {
      const size = sizeOf(samples.length);
      const isSync = !keyFrames;
      samples.push({ offset, size, duration: 0, compositionOffset: 0, isSync, description });
      offset += size;
    }
  }

  const timed = forEachInRuns(requireBox(stbl, 'stts'), samples, (sample, duration) => {
    sample.duration = duration;
  });
  for (const sample of samples.slice(timed)) sample.duration = samples[timed - 1]?.duration ?? 0;
  // QuickTime writes negative offsets in the version that MP4 calls unsigned.
  forEachInRuns(findBox(stbl, 'ctts'), samples, (sample, offset) => {
    sample.compositionOffset = offset | 0;
  });
  for (let left = keyFrames ? entryCount(keyFrames, 4, 4) : 0; keyFrames && left > 0; left -= 1) {
    const sample = samples[u32be(keyFrames.fields, 4 + left * 4) - 1];
    if (sample) sample.isSync = true;
  }
  assignGroups(stbl, samples, describedGroups(stbl));
  return samples;
}
