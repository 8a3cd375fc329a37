import { MAX_GROUP_DESCRIPTIONS, SAMPLE_GROUPS } from '../../allowlist.ts';
import { asU16be, join } from '../../../../join.ts';
import { KEPT_GROUPS, type Sample } from '../read/samples.ts';
import { box, long, table, VERSION_1, words } from './boxes.ts';

function runs(values: readonly number[]): [count: number, value: number][] {
  const found: [number, number][] = [];
  for (const value of values) {
    const last = found.at(-1);
    if (last?.[1] === value) last[0] += 1;
    else found.push([1, value]);
  }
  return found;
}

interface Chunk {
  offset: number;
  samples: number;
  description: number;
}

/** A sample of no bytes lies nowhere, so it joins its neighbour. */
function chunksOf(samples: readonly Sample[]): Chunk[] {
  const chunks: Chunk[] = [];
  let end = -1;
  for (const [index, { offset, size, description }] of samples.entries()) {
    const last = chunks.at(-1);
    if (last && (size === 0 || (offset === end && description === last.description)))
      last.samples += 1;
    else if (size > 0) chunks.push({ offset, samples: last ? 1 : index + 1, description });
    if (size > 0) end = offset + size;
  }
  return chunks;
}

function timingTables(samples: readonly Sample[]): Uint8Array[] {
  const tables = [table('stts', runs(samples.map(({ duration }) => duration)))];
  const delays = runs(samples.map(({ compositionOffset }) => compositionOffset));
  if (delays.some(([, delay]) => delay !== 0)) {
    tables.push(table('ctts', delays, delays.some(([, delay]) => delay < 0) ? VERSION_1 : 0));
  }
  const keyFrames = samples.flatMap(({ isSync }, index) => (isSync ? index + 1 : []));
  if (keyFrames.length < samples.length) tables.push(table('stss', keyFrames));
  return tables;
}

function groupTables(samples: readonly Sample[]): Uint8Array[] {
  return KEPT_GROUPS.flatMap((group) => {
    const distinct = [...new Set(samples.map((sample) => sample[group]))];
    const values = distinct.filter((value) => value !== undefined).slice(0, MAX_GROUP_DESCRIPTIONS);
    if (values.length === 0) return [];
    const width = SAMPLE_GROUPS.get(group) ?? 0;
    const descriptions = values.map((value) => asU16be(value).slice(-width));
    const members = runs(samples.map((sample) => values.indexOf(sample[group] ?? -1) + 1));
    return [
      box('sgpd', words([VERSION_1]), group, words([width, values.length]), ...descriptions),
      box('sbgp', words([0]), group, words([members.length]), words(members.flat())),
    ];
  });
}

/** Returns a function, since the header's length is known only once it has been written. */
export function sampleTableWriter(
  samples: readonly Sample[],
  entries: readonly Uint8Array[],
): (mediaStart: number, isLarge: boolean) => Uint8Array {
  const chunks = chunksOf(samples);
  const used = [...new Set(chunks.map(({ description }) => description))];
  const numbers = new Map(used.map((description, index) => [description, index + 1]));
  const layout = chunks.flatMap(({ samples: count, description }, index) => {
    const previous = chunks[index - 1];
    const repeats = previous?.samples === count && previous.description === description;
    return repeats ? [] : [[index + 1, count, numbers.get(description) ?? 0]];
  });
  const fixed = join([
    box('stsd', words([0, used.length]), ...used.map((number) => entries[number - 1] ?? [])),
    ...timingTables(samples),
    table('stsc', layout),
    box('stsz', words([0, 0, samples.length]), words(samples.map(({ size }) => size))),
  ]);
  const groups = groupTables(samples);
  return (mediaStart, isLarge) => {
    const offsets = chunks.map(({ offset }) => mediaStart + offset);
    const places = isLarge ? table('co64', offsets.map(long)) : table('stco', offsets);
    return box('stbl', fixed, places, ...groups);
  };
}
