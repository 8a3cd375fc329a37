import { viewOf } from '../../../bytes.ts';

/** The groups that say how much to decode before a sample is right, and where else to seek to. */
export const KEPT_GROUPS = ['roll', 'prol', 'rap '] as const;

/** A frame of picture or sound. For each group it holds the group's description, or 0 for none. */
export interface Sample extends Record<(typeof KEPT_GROUPS)[number], number> {
  offset: number;
  size: number;
  duration: number;
  /** How much later it is shown than decoded. */
  delay: number;
  isSync: boolean;
  /** Which sample entry describes it, from 1. */
  description: number;
}

const ROW_BYTES = 29;
const PAGE_ROWS = 256;
const NO_PAGE = viewOf(new Uint8Array(PAGE_ROWS * ROW_BYTES));

/** Four hours have millions of samples, so they are packed, and are objects only while in use. */
export class SampleList {
  length = 0;
  /** The sums of all durations and of all sizes. */
  ticks = 0;
  bytes = 0;
  readonly #pages: DataView[] = [];

  /** `index` must be below `length`. */
  at(index: number): Sample {
    const [page, at] = [this.#pageOf(index), (index % PAGE_ROWS) * ROW_BYTES];
    return {
      offset: page.getFloat64(at),
      size: page.getUint32(at + 8),
      duration: page.getUint32(at + 12),
      delay: page.getInt32(at + 16),
      isSync: page.getUint8(at + 20) === 1,
      description: page.getUint16(at + 21),
      roll: page.getUint16(at + 23),
      prol: page.getUint16(at + 25),
      'rap ': page.getUint16(at + 27),
    };
  }

  set(index: number, sample: Sample): void {
    const [page, at] = [this.#pageOf(index), (index % PAGE_ROWS) * ROW_BYTES];
    this.bytes += sample.size - page.getUint32(at + 8);
    this.ticks += sample.duration - page.getUint32(at + 12);
    page.setFloat64(at, sample.offset);
    page.setUint32(at + 8, sample.size);
    page.setUint32(at + 12, sample.duration);
    page.setInt32(at + 16, sample.delay);
    page.setUint8(at + 20, Number(sample.isSync));
    page.setUint16(at + 21, Math.min(sample.description, 0xffff));
    page.setUint16(at + 23, sample.roll);
    page.setUint16(at + 25, sample.prol);
    page.setUint16(at + 27, sample['rap ']);
  }

  push(sample: Sample): void {
    if (this.length === this.#pages.length * PAGE_ROWS)
      this.#pages.push(viewOf(new Uint8Array(PAGE_ROWS * ROW_BYTES)));
    this.length += 1;
    this.set(this.length - 1, sample);
  }

  /** Keeps the first `length` samples. */
  cut(length: number): void {
    for (; this.length > length; this.length -= 1)
      this.set(this.length - 1, { ...this.at(this.length - 1), size: 0, duration: 0 });
  }

  /** Makes the last sample last longer or less long. False if its duration would not fit its field. */
  lengthenLast(ticks: number): boolean {
    const last = this.at(this.length - 1);
    last.duration += ticks;
    const fits = last.duration >= 0 && last.duration < 2 ** 32;
    if (fits) this.set(this.length - 1, last);
    return fits;
  }

  /** `time` is when the sample is shown, by the track's own clock. */
  forEach(visit: (sample: Sample, index: number, time: number) => void): void {
    for (let index = 0, decodeTime = 0; index < this.length; index += 1) {
      const sample = this.at(index);
      const time = decodeTime + sample.delay;
      decodeTime += sample.duration;
      visit(sample, index, time);
    }
  }

  #pageOf(index: number): DataView {
    return this.#pages[Math.floor(index / PAGE_ROWS)] ?? NO_PAGE;
  }
}
