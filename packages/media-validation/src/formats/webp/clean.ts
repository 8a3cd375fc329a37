import { u32le, u8 } from '../../bytes.ts';
import { truncated, Unreadable } from '../../refusal.ts';
import {
  bitstreamSize,
  FLAGS,
  FRAME_HEADER_BYTES,
  pictureIn,
  readRiff,
  type Chunk,
} from './reader.ts';
import { effectOfProfile } from '../../metadata/icc.ts';
import { asU32le, join, type Part } from '../../join.ts';
import { readExif } from '../../metadata/exif.ts';
import { noteTrailer } from '../../metadata/trailer.ts';
import { noteXmp } from '../../metadata/xmp.ts';
import type { NoteRemoval } from '../../clean/removed.ts';
import { changesColours, type Stripped } from '../../images/stripped.ts';

const FILE = { element: 'WebP data', offset: 0 };
const ANIM_BYTES = 6;

function chunkParts(type: string, payload: readonly Part[]): Part[] {
  const length = payload.reduce((sum, part) => sum + part.length, 0);
  return [type, asU32le(length), ...payload, length % 2 === 1 ? [0] : []];
}

function pictureParts({ bitstream, alpha }: ReturnType<typeof pictureIn>): Part[] {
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

export function stripWebp(bytes: Uint8Array, note: NoteRemoval): Stripped {
  const { chunks, end } = readLoosely(bytes);
  const find = (type: string): Uint8Array | undefined =>
    chunks.find((chunk) => chunk.type === type)?.payload;
  const header = chunks[0]?.type === 'VP8X' ? chunks[0].payload : undefined;
  const flags = header ? u8(header, 0) & (FLAGS.animation | FLAGS.alpha) : 0;
  const still =
    flags & FLAGS.animation ? undefined : pictureIn(FILE, chunks, (flags & FLAGS.alpha) !== 0);
  const body = still ? pictureParts(still) : animationParts(chunks);

  const assemble = (profile?: Uint8Array): Uint8Array => {
    const opening = header && [
      [flags | (profile ? FLAGS.icc : 0), 0, 0, 0],
      header.subarray(4, 10),
    ];
    return join(
      chunkParts('RIFF', [
        'WEBP',
        ...(opening ? chunkParts('VP8X', opening) : []),
        ...(profile ? chunkParts('ICCP', [profile]) : []),
        ...body,
      ]),
    );
  };

  const [profile, exif, xmp] = [find('ICCP'), find('EXIF'), find('XMP ')];
  if (profile) note('colour_profile');
  if (xmp) noteXmp(xmp, note);
  noteTrailer(bytes.subarray(end), note);
  const isAnnounced = header !== undefined && (u8(header, 0) & FLAGS.icc) !== 0;
  const hasEffect = isAnnounced && profile && changesColours(effectOfProfile(profile, 'rgb'));
  return {
    bytes: assemble(),
    coding: { format: still?.bitstream.type === 'VP8L' ? 'lossless-webp' : 'webp' },
    isAnimated: !still,
    orientation: exif ? readExif(exif, note) : 1,
    colour: hasEffect ? { source: () => assemble(profile) } : undefined,
  };
}
