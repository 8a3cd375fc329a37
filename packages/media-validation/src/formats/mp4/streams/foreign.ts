// Pictures in codecs that are never stored. Their frames are copied, for a converter to decode.

import { hasAscii, u16be, u8 } from '../../../bytes.ts';
import { openBox } from '../../../containers/iso/reader.ts';
import { codedSizeOf } from '../headers.ts';
import type { Sample } from '../read/sample-list.ts';
import type { Timeline } from '../read/timeline.ts';
import { latin1, noteClues } from '../survey/clues.ts';
import { coloursOf, pictureEntryBytes, writePictureEntry } from './picture-entry.ts';
import { settingsOf } from './settings.ts';
import { checkEntryCount, entryOf, type Stream, type StreamContext } from './stream.ts';

/** The next part of a frame: its length, and whether it is metadata. Undefined for all the rest. */
type PartReader = (head: Uint8Array) => { length: number; isMetadata: boolean } | undefined;

const HEAD_BYTES = 16;
const SURVEYED_BYTES = 0xffff;
/** Metadata comes first in a frame. */
const MAX_PARTS = 64;

/** Cameras may give each frame of Motion JPEG the EXIF of a photo. APP0 and APP14 say how to decode it. */
const readJpegSegment: PartReader = (head) => {
  const marker = u16be(head, 0);
  if (marker === 0xffd8) return { length: 2, isMetadata: false };
  if (marker < 0xffc0 || marker === 0xffda || marker === 0xffff) return undefined;
  const isApplication = marker > 0xffe0 && marker <= 0xffef && marker !== 0xffee;
  const isFieldIndex = hasAscii(head, 8, 'mjpg');
  return {
    length: 2 + u16be(head, 2),
    isMetadata: (isApplication && !isFieldIndex) || marker === 0xfffe,
  };
};

const AV1 = { hasExtension: 4, hasSize: 2, metadata: 5, padding: 15, lightLevels: [1, 2] };

/** AV1 sections 5.3 and 5.8. */
const readAv1Unit: PartReader = (head) => {
  if (!(u8(head, 0) & AV1.hasSize)) return undefined;
  let at = u8(head, 0) & AV1.hasExtension ? 2 : 1;
  let size = 0;
  for (let shift = 0, more = true; more && shift < 56; shift += 7, at += 1) {
    size += (u8(head, at) & 0x7f) * 2 ** shift;
    more = u8(head, at) >= 0x80;
  }
  const type = (u8(head, 0) >> 3) & 0xf;
  const isMetadata =
    type === AV1.padding || (type === AV1.metadata && !AV1.lightLevels.includes(u8(head, at)));
  return { length: at + size, isMetadata };
};

const PART_READERS = new Map([
  ['jpeg', readJpegSegment],
  ['av01', readAv1Unit],
]);

export function foreignPictureStream({ track }: Timeline, context: StreamContext): Stream {
  const { source, output, note } = context;
  const entries = track.entries.map((entry, index) => {
    checkEntryCount(entry, index + 1);
    const opened = openBox(entry, pictureEntryBytes(entry));
    return writePictureEntry(opened, {
      type: entry.type,
      size: codedSizeOf(entry),
      colours: coloursOf(opened),
      settings: settingsOf(opened),
    });
  });
  async function add(sample: Sample): Promise<number> {
    const readPart = PART_READERS.get(entryOf(track.entries, sample, track).type);
    const end = sample.offset + sample.size;
    let at = sample.offset;
    for (let parts = 0; parts < MAX_PARTS && at < end; parts += 1) {
      const part = readPart && readPart(await source.read(at, HEAD_BYTES));
      if (!part || at + part.length > end) break;
      if (part.isMetadata)
        noteClues(latin1(await source.read(at, Math.min(part.length, SURVEYED_BYTES))), note);
      else output.copy(at, part.length);
      at += part.length;
    }
    output.copy(at, end - at);
    return sample.description;
  }
  return { entries, add };
}
