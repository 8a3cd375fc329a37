import { u32le, u8 } from '../../bytes.ts';
import type { NoteRemoval } from '../../clean/removed.ts';
import { chunkParts } from '../../containers/riff.ts';
import { profileOfLook, type Look } from '../../images/look.ts';
import type { Picture } from '../../images/picture.ts';
import { join, type Part } from '../../join.ts';
import { orientationBlock, readExif } from '../../metadata/exif.ts';
import { noteTrailer } from '../../metadata/trailer.ts';
import { noteXmp } from '../../metadata/xmp.ts';
import { truncated, Unreadable } from '../../refusal.ts';
import { findHiddenInWebp } from './hidden.ts';
import {
  bitstreamSize,
  FILE,
  FLAGS,
  FRAME_HEADER_BYTES,
  hasAlpha,
  pictureIn,
  readRiff,
  storedSize,
  type Chunk,
  type Still,
} from './reader.ts';
import { fileParts, headerParts } from './writer.ts';

const ANIM_BYTES = 6;

function pictureParts({ bitstream, alpha }: Still): Part[] {
  const pixels = chunkParts(bitstream.type, [bitstream.payload]);
  if (!alpha) return pixels;
  const { width, height } = bitstreamSize(bitstream);
  const isUncompressed = (u8(alpha.payload, 0) & 0x03) === 0;
  const used = isUncompressed ? alpha.payload.subarray(0, 1 + width * height) : alpha.payload;
  return [...chunkParts('ALPH', [used]), ...pixels];
}

function frameParts(frame: Chunk): Part[] {
  const flagsAt = FRAME_HEADER_BYTES - 1;
  return chunkParts('ANMF', [
    frame.payload.subarray(0, flagsAt),
    [u8(frame.payload, flagsAt) & 0x03],
    ...pictureParts(pictureIn(frame, frame.children, true)),
  ]);
}

function animationParts(chunks: readonly Chunk[]): Part[] {
  const settings = chunks.find(({ type }) => type === 'ANIM');
  return [
    ...(settings ? chunkParts('ANIM', [settings.payload.subarray(0, ANIM_BYTES)]) : []),
    ...chunks.filter(({ type }) => type === 'ANMF').flatMap(frameParts),
  ];
}

/** Some writers leave out the last pad byte, or count the RIFF header in its own size. */
function readLoosely(bytes: Uint8Array): ReturnType<typeof readRiff> {
  const stated = 8 + u32le(bytes, 4);
  const end = Math.min(stated, bytes.length);
  if (stated - end > 8 || (stated === end && end % 2 === 0)) return readRiff(bytes);
  const { chunks } = readRiff(
    join(chunkParts('RIFF', [bytes.subarray(8, end), end % 2 ? [0] : []])),
  );
  const last = chunks.at(-1);
  if (last && last.offset + 8 + last.payload.length > end) throw new Unreadable(truncated(last));
  return { chunks, end };
}

export function takeApartWebp(bytes: Uint8Array, note: NoteRemoval): Picture {
  const { chunks, end } = readLoosely(bytes);
  const find = (type: string): Uint8Array | undefined =>
    chunks.find((chunk) => chunk.type === type)?.payload;
  const header = chunks[0]?.type === 'VP8X' ? chunks[0].payload : undefined;
  const flags = header ? u8(header, 0) & (FLAGS.animation | FLAGS.alpha) : 0;
  const still =
    flags & FLAGS.animation ? undefined : pictureIn(FILE, chunks, (flags & FLAGS.alpha) !== 0);
  const body = still ? pictureParts(still) : animationParts(chunks);

  function assemble({ orientation = 1, profile }: Look): Part[] {
    const lookFlags = (profile ? FLAGS.icc : 0) | (orientation === 1 ? 0 : FLAGS.exif);
    // A look needs the extended header, which a simple file lacks.
    const opening = header
      ? headerParts(flags | lookFlags, storedSize(header, 4))
      : still && lookFlags
        ? headerParts(
            (hasAlpha(still) ? FLAGS.alpha : 0) | lookFlags,
            bitstreamSize(still.bitstream),
          )
        : [];
    return fileParts([
      ...opening,
      ...(profile ? chunkParts('ICCP', [profile]) : []),
      ...body,
      ...(orientation === 1 ? [] : chunkParts('EXIF', [orientationBlock(orientation)])),
    ]);
  }

  const xmp = find('XMP ');
  if (xmp) noteXmp(xmp, note);
  noteTrailer(bytes.subarray(end), note);
  const { orientation, isAdobeRgb } = readExif(find('EXIF'), note);
  const isAnnounced = header !== undefined && (u8(header, 0) & FLAGS.icc) !== 0;
  const profile = profileOfLook(isAnnounced ? find('ICCP') : undefined, 'rgb', note, isAdobeRgb);
  const frames = chunks.filter(({ type }) => type === 'ANMF');
  const isLossless = (still ? [still.bitstream] : frames.flatMap(({ children }) => children)).every(
    ({ type }) => type === 'VP8L',
  );
  return {
    coding: { format: isLossless ? 'lossless-webp' : 'webp' },
    frames: still ? undefined : frames.length,
    look: { orientation, profile },
    assemble,
    findHidden: findHiddenInWebp,
  };
}
