import { u16be, u32be, u64be, u8 } from '../../bytes.ts';
import { malformed, refusalAt, Unreadable, type Place } from '../../refusal.ts';
import { findBox, requireBox, type Box } from '../../containers/iso/reader.ts';

/** Four hours at 240 frames a second, with their sound, are 4.1 million. */
const MAX_SAMPLES = 4_500_000;

export function checkSampleCount(place: Place, count: number): void {
  if (count <= MAX_SAMPLES) return;
  throw new Unreadable(
    refusalAt('too_complex', place, `is past the limit of ${MAX_SAMPLES} samples`),
  );
}

/** A run of samples that lie next to each other in the file. */
export interface SampleChunk {
  start: number;
  end: number;
  samples: number;
  /** Which of the track's sample entries describes them, from 1. */
  description: number;
}

/** A table's entry count, once it is known to fit the box. */
export function entryCount(box: Box, countAt: number, entryBytes: number): number {
  const count = u32be(box.fields, countAt);
  if (countAt + 4 + count * entryBytes > box.fields.length) {
    throw new Unreadable(malformed(box, 'counts more entries than it holds'));
  }
  return count;
}

export const sizeTableOf = (stbl: Box): Box => findBox(stbl, 'stz2') ?? requireBox(stbl, 'stsz');

interface SampleSizes {
  count: number;
  /** Zero where each sample has a size of its own. */
  commonSize: number;
  sizeOf: (sample: number) => number;
}

export function sampleSizes(stbl: Box): SampleSizes {
  const table = sizeTableOf(stbl);
  const { fields } = table;
  const commonSize = table.type === 'stsz' ? u32be(fields, 4) : 0;
  const bits = table.type === 'stsz' ? 32 : u8(fields, 7);
  if (![4, 8, 16, 32].includes(bits)) throw new Unreadable(malformed(table, 'has no field size'));
  const count = entryCount(table, 8, commonSize === 0 ? bits / 8 : 0);

  const listedSize = (sample: number): number => {
    if (bits === 4) return (u8(fields, 12 + (sample >> 1)) >> (sample % 2 ? 0 : 4)) & 0xf;
    return (bits === 32 ? u32be : bits === 16 ? u16be : u8)(fields, 12 + (sample * bits) / 8);
  };
  return { count, commonSize, sizeOf: (sample) => commonSize || listedSize(sample) };
}

/** A table of runs, each a number of samples and their value: stts, ctts or sbgp. */
export function* runsOf(table: Box): Generator<[samples: number, value: number]> {
  const countAt = table.type === 'sbgp' ? (u8(table.fields, 0) === 1 ? 12 : 8) : 4;
  const end = countAt + 4 + entryCount(table, countAt, 8) * 8;
  for (let at = countAt + 4; at < end; at += 8) {
    yield [u32be(table.fields, at), u32be(table.fields, at + 4)];
  }
}

export function sumOfRuns(table: Box): { runs: number; samples: number; total: number } {
  const sum = { runs: 0, samples: 0, total: 0 };
  for (const [samples, value] of runsOf(table)) {
    sum.runs += 1;
    sum.samples += samples;
    sum.total += samples * value;
  }
  return sum;
}

/** Whether a table of the sample table speaks only of samples that exist. */
export function agreesWithSamples(table: Box, samples: number): boolean {
  if (table.type === 'stss') {
    const numberAt = (entry: number): number => u32be(table.fields, 8 + entry * 4);
    for (let entry = entryCount(table, 4, 4) - 1; entry >= 0; entry -= 1) {
      if (numberAt(entry) > samples || (entry > 0 && numberAt(entry - 1) >= numberAt(entry)))
        return false;
    }
    return true;
  }
  if (!['stts', 'ctts', 'sbgp'].includes(table.type)) return true;
  const sum = sumOfRuns(table);
  // Android may write one run of no samples.
  return (
    sum.runs <= samples + 1 &&
    (table.type === 'stts' ? sum.samples === samples : sum.samples <= samples)
  );
}

/** Walks the tables in place, so that no count in the file decides how much memory is used. */
export function* sampleChunks(stbl: Box): Generator<SampleChunk> {
  const { count: samples, commonSize, sizeOf } = sampleSizes(stbl);
  const layout = requireBox(stbl, 'stsc');
  const offsets = findBox(stbl, 'co64') ?? requireBox(stbl, 'stco');
  const [offsetBytes, readOffset] = offsets.type === 'co64' ? [8, u64be] : [4, u32be];
  const chunks = entryCount(offsets, 4, offsetBytes);
  const runs = entryCount(layout, 4, 12);
  const disagreement = (): Error =>
    new Unreadable(malformed(layout, 'disagrees with the other sample tables'));

  let run = -1;
  let sample = 0;
  for (let chunk = 0; chunk < chunks; chunk += 1) {
    if (run + 1 < runs && u32be(layout.fields, 8 + (run + 1) * 12) === chunk + 1) run += 1;
    const length = u32be(layout.fields, 12 + run * 12);
    const nextChunkSample = sample + length;
    if (run < 0 || length === 0 || nextChunkSample > samples) throw disagreement();

    const start = readOffset(offsets.fields, 8 + chunk * offsetBytes);
    let end = start + length * commonSize;
    for (; commonSize === 0 && sample < nextChunkSample; sample += 1) end += sizeOf(sample);
    sample = nextChunkSample;
    yield { start, end, samples: length, description: u32be(layout.fields, 16 + run * 12) };
  }
  if (sample !== samples || run !== runs - 1) throw disagreement();
}
