import { viewOf } from '../../../bytes.ts';
import { box, boxAround, VERSION_1, words } from '../../../containers/iso/writer.ts';
import { asU16be, join, type Part } from '../../../join.ts';
import { MAX_GROUP_DESCRIPTIONS, SAMPLE_GROUPS } from '../allowlist.ts';
import { KEPT_GROUPS, type Sample } from '../read/sample-list.ts';
import type { CleanTrack } from './header.ts';

/** The rows of a table, as they are written. There may be millions. */
class Rows {
  count = 0;
  #view: DataView = new DataView(new ArrayBuffer(64));
  #end = 0;

  get bytes(): Uint8Array {
    return new Uint8Array(this.#view.buffer, 0, this.#end);
  }

  add(...row: number[]): void {
    if (this.#end + 4 * row.length > this.#view.byteLength) {
      const larger = new Uint8Array(2 * this.#view.byteLength);
      larger.set(this.bytes);
      this.#view = viewOf(larger);
    }
    for (const word of row) {
      this.#view.setInt32(this.#end, word);
      this.#end += 4;
    }
    this.count += 1;
  }

  /** For rows of a number of samples and their value. */
  addToRun(value: number, samples = 1): void {
    const [view, end] = [this.#view, this.#end];
    if (end === 0 || view.getInt32(end - 4) !== (value | 0)) this.add(samples, value);
    else view.setUint32(end - 8, view.getUint32(end - 8) + samples);
  }

  asBox(type: string, ...beforeCount: Part[]): Uint8Array[] {
    return boxAround(type, join([...beforeCount, words([this.count])]), this.bytes);
  }
}

const VERSION_0 = words([0]);

/** How many samples the tables list for it. A piece of uncompressed sound has one for each instant. */
const weightOf = ({ packing }: CleanTrack, { size }: Sample): number =>
  packing ? Math.floor(size / Math.max(1, packing.bytes)) * packing.ticks : 1;

function timesAndSizes(track: CleanTrack): { times: Uint8Array[]; sizes: Uint8Array[] } {
  const [durations, delays, keyFrames, sizes] = [new Rows(), new Rows(), new Rows(), new Rows()];
  const { samples, packing } = track;
  let [listed, leastDelay, mostDelay] = [0, 0, 0];
  samples.forEach((sample, index) => {
    const weight = weightOf(track, sample);
    listed += weight;
    durations.addToRun(packing ? 1 : sample.duration, weight);
    if (packing) return;
    delays.addToRun(sample.delay);
    leastDelay = Math.min(leastDelay, sample.delay);
    mostDelay = Math.max(mostDelay, sample.delay);
    if (sample.isSync) keyFrames.add(index + 1);
    sizes.add(sample.size);
  });
  const times = durations.asBox('stts', VERSION_0);
  if (packing) {
    const size = packing.ticks === 1 ? packing.bytes : 1;
    return { times, sizes: [box('stsz', words([0, size, listed]))] };
  }
  if (leastDelay < mostDelay)
    times.push(...delays.asBox('ctts', words([leastDelay < 0 ? VERSION_1 : 0])));
  if (keyFrames.count < samples.length) times.push(...keyFrames.asBox('stss', VERSION_0));
  return { times, sizes: sizes.asBox('stsz', words([0, 0])) };
}

interface Chunks {
  layout: Rows;
  offsets: Rows;
  /** The new number of each sample entry that is in use. */
  numbers: Map<number, number>;
}

/** A sample of no bytes lies nowhere, so it joins its neighbour. */
function chunksOf(track: CleanTrack, isLarge: boolean): Chunks {
  const [layout, offsets, numbers] = [new Rows(), new Rows(), new Map<number, number>()];
  let [end, length, number] = [-1, 0, 0];
  let previous = { length: 0, number: 0 };
  function endChunk(): void {
    if (previous.length !== length || previous.number !== number)
      layout.add(offsets.count, length, number);
    previous = { length, number };
    length = 0;
  }
  track.samples.forEach((sample) => {
    const { offset, size, description } = sample;
    if (size > 0 && (offset !== end || numbers.get(description) !== number)) {
      if (offsets.count > 0) endChunk();
      number = numbers.get(description) ?? numbers.size + 1;
      numbers.set(description, number);
      if (isLarge) offsets.add(Math.floor(offset / 2 ** 32), offset);
      else offsets.add(offset);
    }
    if (size > 0) end = offset + size;
    length += weightOf(track, sample);
  });
  endChunk();
  return { layout, offsets, numbers };
}

function groupTables({ samples }: CleanTrack): Uint8Array[] {
  const groups = KEPT_GROUPS.map((name) => ({ name, values: [0], members: new Rows() }));
  samples.forEach((sample) => {
    for (const { name, values, members } of groups) {
      const value = sample[name];
      if (!values.includes(value) && values.length <= MAX_GROUP_DESCRIPTIONS) values.push(value);
      members.addToRun(Math.max(0, values.indexOf(value)));
    }
  });
  return groups.flatMap(({ name, values: [, ...values], members }) => {
    if (values.length === 0) return [];
    const width = SAMPLE_GROUPS.get(name) ?? 0;
    const descriptions = values.map((value) => asU16be(value).slice(-width));
    return [
      box('sgpd', words([VERSION_1]), name, words([width, values.length]), ...descriptions),
      ...members.asBox('sbgp', VERSION_0, name),
    ];
  });
}

/** The header's length is known only once it is written, so `placeAt` then moves the offsets by it. */
export function writeSampleTable(
  track: CleanTrack,
  isLarge: boolean,
): { stbl: Uint8Array[]; placeAt: (mediaStart: number) => void } {
  const { layout, offsets, numbers } = chunksOf(track, isLarge);
  const { times, sizes } = timesAndSizes(track);
  const entries = [...numbers.keys()].map((description) => track.entries[description - 1] ?? []);
  const stbl = boxAround(
    'stbl',
    box('stsd', words([0, entries.length]), ...entries),
    times,
    layout.asBox('stsc', VERSION_0),
    sizes,
    offsets.asBox(isLarge ? 'co64' : 'stco', VERSION_0),
    groupTables(track),
  );
  function placeAt(mediaStart: number): void {
    const view = viewOf(offsets.bytes);
    for (let at = 0; at < view.byteLength; at += isLarge ? 8 : 4) {
      if (isLarge) view.setBigUint64(at, view.getBigUint64(at) + BigInt(mediaStart));
      else view.setUint32(at, view.getUint32(at) + mediaStart);
    }
  }
  return { stbl, placeAt };
}
