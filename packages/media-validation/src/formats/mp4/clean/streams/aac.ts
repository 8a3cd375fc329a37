import { isAllZero, u16be, u32be, u8 } from '../../../../bytes.ts';
import type { Box } from '../../reader.ts';
import { asU16be, join, type Part } from '../../../../join.ts';
import type { Sample } from '../read/samples.ts';
import { audioConfigOf, type Track } from '../read/track.ts';
import { box, words, zeros } from '../write/boxes.ts';
import { checkEntryCount, entryOf, type Stream, type StreamContext } from './stream.ts';

/** The object types whose frames are lists of elements. The low-delay ones and xHE-AAC are not. */
const LISTS_ELEMENTS = [1, 2, 3, 4, 5, 29];
const FILL_ELEMENT = 6;
const MAX_FILL_ELEMENT_BYTES = 272;

function descriptor(tag: number, ...parts: Part[]): Uint8Array {
  const body = join(parts);
  return join([[tag, body.length], body]);
}

/** Whatever version the original is, MP4 has only QuickTime's first. */
function writeEntry(entry: Box): Uint8Array {
  const { fields } = entry;
  const isVersion2 = u16be(fields, 8) === 2;
  const rate = isVersion2
    ? new DataView(fields.buffer, fields.byteOffset).getFloat64(32)
    : u16be(fields, 24);
  const { stream, settings } = audioConfigOf(entry);
  const decoder = descriptor(4, stream, descriptor(5, settings));
  return box(
    'mp4a',
    words([0, 1, 0, 0]),
    asU16be(isVersion2 ? u32be(fields, 40) : u16be(fields, 16)),
    asU16be(16),
    zeros(4),
    asU16be(rate < 2 ** 16 ? rate : 0),
    zeros(2),
    box('esds', zeros(4), descriptor(3, zeros(3), decoder, descriptor(6, [2]))),
  );
}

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
  if (!isPlainFill || last >= head.length || isAllZero(head.subarray(first + 1, last)))
    return undefined;
  return join([head.subarray(0, first + 1), zeros(count - 1), [u8(head, last) & 1]]);
}

export function aacStream(track: Track, { source, output, note }: StreamContext): Stream {
  const kinds = track.entries.map((entry, index) => {
    checkEntryCount(entry, index + 1);
    return { listsElements: LISTS_ELEMENTS.includes(u8(audioConfigOf(entry).settings, 0) >> 3) };
  });
  return {
    entries: track.entries.map(writeEntry),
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
