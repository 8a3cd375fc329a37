import { id3Length, startOfTrailingTags } from '../../audio/id3.ts';
import { sliceOf, type ByteSource } from '../../byte-source.ts';
import { ascii, u8 } from '../../bytes.ts';
import { elementCounter } from '../../limits.ts';
import { malformed, Unreadable } from '../../refusal.ts';
import type { FileType } from '../../verdict.ts';

// ISO/IEC 11172-3 and 13818-3. A file is frames one after another, and each states its own length.

export const MP3: FileType = { mimeType: 'audio/mpeg', ext: 'mp3' };

const KILOBITS = {
  mpeg1: [
    [32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448],
    [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
    [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
  ],
  mpeg2: [
    [32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256],
    [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
    [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
  ],
};
const SAMPLE_RATES = [44_100, 48_000, 32_000];
/** By the version's code: MPEG 2.5, none, MPEG 2, MPEG 1. */
const RATE_DIVISORS = [4, undefined, 2, 1];

const FILE = { element: 'MP3 data', offset: 0 };
const MAX_STRAY_BYTES = 16 << 20;
const WINDOW_BYTES = 1 << 20;
/** Holds the frames that show a run to start, however long they are. */
const LOOKAHEAD_BYTES = 1 << 14;

export interface Frame {
  length: number;
  samples: number;
  sampleRate: number;
  layer: number;
  /** Where an encoder's header would stand in it, after the side information. */
  bodyAt: number;
}

export function frameAt(bytes: Uint8Array, at: number): Frame | undefined {
  const [kind, rates] = [u8(bytes, at + 1), u8(bytes, at + 2)];
  if (bytes[at] !== 0xff || kind < 0xe0 || at + 4 > bytes.length) return undefined;
  const divisor = RATE_DIVISORS[(kind >> 3) & 3];
  const layer = 4 - ((kind >> 1) & 3);
  const isMpeg1 = divisor === 1;
  const kilobits = KILOBITS[isMpeg1 ? 'mpeg1' : 'mpeg2'][layer - 1]?.[(rates >> 4) - 1];
  const fullRate = SAMPLE_RATES[(rates >> 2) & 3];
  if (!divisor || !kilobits || !fullRate) return undefined;

  const sampleRate = fullRate / divisor;
  const samples = layer === 1 ? 384 : layer === 2 || isMpeg1 ? 1152 : 576;
  const slotBytes = layer === 1 ? 4 : 1;
  const slots =
    Math.floor((samples * kilobits * 125) / slotBytes / sampleRate) + ((rates >> 1) & 1);
  const isMono = u8(bytes, at + 3) >> 6 === 3;
  const bodyAt = 4 + (isMpeg1 ? (isMono ? 17 : 32) : isMono ? 9 : 17);
  return { length: slots * slotBytes, samples, sampleRate, layer, bodyAt };
}

/** An encoder's first frame holds no sound, but a header that starts with one of these words. */
export function hasXingHeader(bytes: Uint8Array, at: number): boolean {
  const frame = frameAt(bytes, at);
  return frame?.layer === 3 && /^(?:Xing|Info)$/.test(ascii(bytes, at + frame.bodyAt, 4));
}

/** Whether so many like frames follow each other, which other bytes do not do by chance. */
export function startsRun(bytes: Uint8Array, start: number, frames: number): boolean {
  const first = frameAt(bytes, start);
  for (let at = start, count = 0; first && count < frames; count++) {
    const frame = frameAt(bytes, at);
    if (frame?.sampleRate !== first.sampleRate || frame.layer !== first.layer) return false;
    at += frame.length;
  }
  return first !== undefined;
}

/** A recording of so few frames has only the file's end to vouch for it. */
export function endsWithin(bytes: Uint8Array, start: number, frames: number): boolean {
  const frame = frames > 0 ? frameAt(bytes, start) : undefined;
  if (!frame) return false;
  const next = start + frame.length;
  return next === bytes.length || endsWithin(bytes, next, frames - 1);
}

export interface Range {
  start: number;
  end: number;
}

export interface Layout {
  /** Stretches of frames. What lies between them is no sound. The last frame may be cut short. */
  runs: [Range, ...Range[]];
  seconds: number;
}

function resumesAt(bytes: Uint8Array, at: number, isLastWindow: boolean): boolean {
  return (
    startsRun(bytes, at, 3) ||
    hasXingHeader(bytes, at) ||
    (isLastWindow && endsWithin(bytes, at, 2))
  );
}

async function readFrames(source: ByteSource): Promise<Layout & { endsWhole: boolean }> {
  const count = elementCounter(10_000, 'breaks');
  const runs: Range[] = [];
  let strayBytes = 0;
  let seconds = 0;
  let lastFrameEnd = 0;
  for (let offset = 0; offset < source.size;) {
    const bytes = await source.read(offset, WINDOW_BYTES + LOOKAHEAD_BYTES);
    const isLastWindow = offset + bytes.length >= source.size;
    let at = 0;
    while (at < (isLastWindow ? bytes.length : WINDOW_BYTES)) {
      let run = runs.at(-1);
      const frame = frameAt(bytes, at);
      if (frame && run?.end !== offset + at && resumesAt(bytes, at, isLastWindow)) {
        count({ element: 'MP3 frame', offset: offset + at });
        runs.push((run = { start: offset + at, end: offset + at }));
      }
      if (!frame || run?.end !== offset + at) {
        if (++strayBytes > MAX_STRAY_BYTES)
          throw new Unreadable(
            malformed(FILE, 'holds over 16 MiB that is neither sound nor a tag'),
          );
        at += id3Length(bytes, at) || 1;
        continue;
      }
      at += frame.length;
      lastFrameEnd = offset + at;
      run.end = Math.min(source.size, lastFrameEnd);
      seconds += frame.samples / frame.sampleRate;
    }
    offset += at;
  }
  const [first, ...rest] = runs;
  if (!first) throw new Unreadable(malformed(FILE, 'holds no sound'));
  return { runs: [first, ...rest], seconds, endsWhole: lastFrameEnd === source.size };
}

export async function readLayout(file: ByteSource): Promise<Layout> {
  const end = await startOfTrailingTags(file, 0);
  const untagged = await readFrames(sliceOf(file, 0, end));
  if (end === file.size || untagged.endsWhole) return untagged;
  // Either the last frame was cut short before a tag was added, or its sound spells "TAG" by chance.
  const whole = await readFrames(file);
  return whole.endsWhole ? whole : untagged;
}
