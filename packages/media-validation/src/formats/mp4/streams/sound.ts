import type { ByteSource } from '../../../byte-source.ts';
import { ascii, haveSameBytes, u16be, u8 } from '../../../bytes.ts';
import { zeros } from '../../../containers/iso/writer.ts';
import { join } from '../../../join.ts';
import { elementCounter } from '../../../limits.ts';
import { SampleList, type Sample } from '../read/sample-list.ts';
import type { Timeline } from '../read/timeline.ts';
import { audioConfigOf, isAac } from '../read/track.ts';
import { writeSoundEntry } from './sound-entry.ts';
import { checkEntryCount, entryOf, type Stream, type StreamContext } from './stream.ts';

/** The object types whose frames are lists of elements. The low-delay ones and xHE-AAC are not. */
const LISTS_ELEMENTS = [1, 2, 3, 4, 5, 29];
const FILL_ELEMENT = 6;
const MAX_FILL_ELEMENT_BYTES = 272;
/** Decoders skip the first frame of sound that FAAC has signed, so its name stays, without the version. */
const FAAC = { signature: /^libfaac \d+\.\d/, plain: '\0\0libfaac 0.0' };
/** The bytes of an AMR frame, by the type in its first byte (RFC 4867 section 5.3). The rest have one. */
const AMR_FRAME_BYTES = new Map([
  ['samr', [13, 14, 16, 18, 20, 21, 27, 32, 6]],
  ['sawb', [18, 24, 33, 37, 41, 47, 51, 59, 61, 6]],
]);
const AMR_FRAME_SECS = 0.02;
/** Five and a half hours. */
const MAX_AMR_FRAMES = 1_000_000;
/** A minute of AMR at its highest rate is 180 KB. */
const MAX_AMR_SAMPLE_BYTES = 1 << 20;

/**
 * ffmpeg's encoder opens some frames with its name and version, in a fill element of the kind that
 * decoders skip. Returns the start of the frame with zeros there. An element further in could be
 * found only by decoding.
 */
function withBlankFill(head: Uint8Array): Uint8Array | undefined {
  if (u8(head, 0) >> 5 !== FILL_ELEMENT) return undefined;
  // The count has 4 bits or 12, so the payload starts in the last bit of a byte.
  const short = (u8(head, 0) >> 1) & 0xf;
  const [first, count] = short === 15 ? [1, 14 + ((u16be(head, 0) >> 1) & 0xff)] : [0, short];
  const isPlainFill = ((u16be(head, first) >> 5) & 0xf) === 0;
  const last = first + count;
  if (!isPlainFill || last >= head.length) return undefined;
  const text = head.subarray(first + 1, last);
  const kept = FAAC.signature.test(ascii(text, 2, text.length)) ? FAAC.plain : '';
  const blank = join([kept, zeros(text.length - kept.length)]);
  if (haveSameBytes(text, blank)) return undefined;
  return join([head.subarray(0, first + 1), blank, [u8(head, last) & 1]]);
}

export function soundStream({ track }: Timeline, { source, output, note }: StreamContext): Stream {
  const kinds = track.entries.map((entry, index) => {
    checkEntryCount(entry, index + 1);
    const objectType = isAac(entry) ? u8(audioConfigOf(entry).settings, 0) >> 3 : 0;
    return { listsElements: LISTS_ELEMENTS.includes(objectType) };
  });
  return {
    entries: track.entries.map(writeSoundEntry),
    async add(sample: Sample) {
      const { offset, size } = sample;
      const blanked = entryOf(kinds, sample, track).listsElements
        ? withBlankFill(await source.read(offset, Math.min(size, MAX_FILL_ELEMENT_BYTES)))
        : undefined;
      if (blanked) {
        note('software');
        output.write(blanked);
      }
      const done = blanked?.length ?? 0;
      output.copy(offset + done, size - done);
      return sample.description;
    },
  };
}

/** Old phones put several frames of AMR in a sample, of which some decoders play only the first. */
export async function withAmrFramesApart(
  timeline: Timeline,
  source: ByteSource,
): Promise<Timeline> {
  const { track, ticksPerSecond } = timeline;
  const sizes = AMR_FRAME_BYTES.get(track.entries[0]?.type ?? '');
  if (!sizes) return timeline;
  const samples = new SampleList();
  const count = elementCounter(MAX_AMR_FRAMES, 'AMR frames');
  for (let index = 0; index < timeline.samples.length; index += 1) {
    const group = timeline.samples.at(index);
    const bytes = await source.read(group.offset, Math.min(group.size, MAX_AMR_SAMPLE_BYTES));
    for (let at = 0, frame = 1, ticks = 0; at < group.size; frame += 1) {
      const stated = sizes[(u8(bytes, at) >> 3) & 0xf] ?? 1;
      const isLast = at + stated >= bytes.length;
      const size = isLast ? group.size - at : stated;
      const due = isLast ? Infinity : Math.round(frame * AMR_FRAME_SECS * ticksPerSecond);
      const duration = Math.min(due, group.duration) - ticks;
      samples.push({ ...group, offset: group.offset + at, size, duration });
      count(track.trak);
      at += size;
      ticks += duration;
    }
  }
  return { ...timeline, samples };
}
