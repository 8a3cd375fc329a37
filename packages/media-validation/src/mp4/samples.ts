import { u32be, u64be, u8 } from '../bytes.ts';
import { malformed, refusalAt, Unreadable } from '../refusal.ts';
import { findBox, requireBox, type Box } from './reader.ts';

/** Ten minutes at 240 frames a second are 144,000. */
const MAX_SAMPLES = 1_000_000;

/** A run of samples that lie next to each other in the file. */
export interface SampleChunk {
  start: number;
  end: number;
  /** Which of the track's sample entries describes them, from 1. */
  description: number;
}

/** A table's entry count, once it is known to fit the box. */
function entryCount(box: Box, countAt: number, entryBytes: number): number {
  const count = u32be(box.fields, countAt);
  if (countAt + 4 + count * entryBytes > box.fields.length) {
    throw new Unreadable(malformed(box, 'counts more entries than it holds'));
  }
  return count;
}

export function sampleCount(stbl: Box): number {
  const sizes = requireBox(stbl, 'stsz');
  const count = entryCount(sizes, 8, u32be(sizes.fields, 4) === 0 ? 4 : 0);
  if (count > MAX_SAMPLES) {
    throw new Unreadable(
      refusalAt('too_complex', sizes, `is past the limit of ${MAX_SAMPLES} samples`),
    );
  }
  return count;
}

/** Adds up a table of runs, each a number of samples and their value: stts, ctts or sbgp. */
export function sumOfRuns(table: Box): { runs: number; samples: number; total: number } {
  const countAt = table.type === 'sbgp' ? (u8(table.fields, 0) === 1 ? 12 : 8) : 4;
  const sum = { runs: entryCount(table, countAt, 8), samples: 0, total: 0 };
  for (let run = 0; run < sum.runs; run += 1) {
    const samples = u32be(table.fields, countAt + 4 + run * 8);
    sum.samples += samples;
    sum.total += samples * u32be(table.fields, countAt + 8 + run * 8);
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
  const sizes = requireBox(stbl, 'stsz').fields;
  const layout = requireBox(stbl, 'stsc');
  const offsets = findBox(stbl, 'co64') ?? requireBox(stbl, 'stco');
  const [offsetBytes, readOffset] = offsets.type === 'co64' ? [8, u64be] : [4, u32be];
  const chunks = entryCount(offsets, 4, offsetBytes);
  const runs = entryCount(layout, 4, 12);
  const samples = sampleCount(stbl);
  const commonSize = u32be(sizes, 4);
  const disagreement = (): Error =>
    new Unreadable(malformed(layout, 'disagrees with the other sample tables'));

  let run = -1;
  let sample = 0;
  for (let chunk = 0; chunk < chunks; chunk += 1) {
    if (run + 1 < runs && u32be(layout.fields, 8 + (run + 1) * 12) === chunk + 1) run += 1;
    const nextChunkSample = sample + u32be(layout.fields, 12 + run * 12);
    if (run < 0 || nextChunkSample === sample || nextChunkSample > samples) throw disagreement();

    const start = readOffset(offsets.fields, 8 + chunk * offsetBytes);
    let end = start;
    for (; sample < nextChunkSample; sample += 1)
      end += commonSize || u32be(sizes, 12 + sample * 4);
    yield { start, end, description: u32be(layout.fields, 16 + run * 12) };
  }
  if (sample !== samples || run !== runs - 1) throw disagreement();
}
