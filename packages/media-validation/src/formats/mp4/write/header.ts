import { u16be, u32be } from '../../../bytes.ts';
import { requireBox, type Box } from '../../../containers/iso/reader.ts';
import {
  box,
  boxAround,
  long,
  table,
  VERSION_1,
  words,
  zeros,
} from '../../../containers/iso/writer.ts';
import { asU16be, join, lengthOf } from '../../../join.ts';
import { gaplessUserData, type Gapless } from '../../m4a/gapless.ts';
import { afterDuration } from '../headers.ts';
import type { Edit, Timeline } from '../read/timeline.ts';
import { writeSampleTable } from './sample-table.ts';

const ONE = 0x10000;
const ENABLED_IN_MOVIE = 3;
export const UNDETERMINED_LANGUAGE = 0x55c4;
/** Leaves room for the header before offsets outgrow 32 bits. */
const LARGE_MEDIA_BYTES = 2 ** 32 - 2 ** 28;

/** The major brand, a version, and the compatible brands. */
const BRANDS = {
  video: 'isom\0\0\x02\0isomiso2avc1mp41',
  other: 'isom\0\0\x02\0isomiso2mp41',
  audio: 'M4A \0\0\x02\0M4A isomiso2',
  quicktime: 'qt  \0\0\x02\0qt  ',
};

export interface MovieFacts {
  /** The original's movie header. */
  mvhd: Box;
  brand: keyof typeof BRANDS;
  gapless?: Gapless | undefined;
}

export interface CleanTrack extends Timeline {
  entries: Uint8Array[];
}

/** How a picture is turned, mirrored, scaled and moved, in 16.16 fixed point. */
type Matrix = [a: number, b: number, c: number, d: number, x: number, y: number];
const IDENTITY: Matrix = [ONE, 0, 0, ONE, 0, 0];

function matrixOf(header: Box): Matrix {
  const fields = afterDuration(header);
  const at = (index: number): number => u32be(fields, 16 + index * 4) | 0;
  const showsNothing = at(0) * at(4) === at(1) * at(3);
  return showsNothing ? IDENTITY : [at(0), at(1), at(3), at(4), at(6), at(7)];
}

/** The movie's matrix applies after the track's, but some players read only the track's. */
function combined([a, b, c, d, x, y]: Matrix, movie: Matrix): Matrix {
  const turn = (p: number, q: number): [number, number] => [
    Math.round((p * movie[0] + q * movie[2]) / ONE),
    Math.round((p * movie[1] + q * movie[3]) / ONE),
  ];
  const [right, down] = turn(x, y);
  return [...turn(a, b), ...turn(c, d), right + movie[4], down + movie[5]];
}

const writeMatrix = ([a, b, c, d, x, y]: Matrix): Uint8Array =>
  words([a, b, 0, c, d, 0, x, y, 1 << 30]);

/** The start of a movie, track or media header, with no creation or modification time. */
function upToDuration(flags: number, between: number[], duration: number): Uint8Array {
  return duration < 2 ** 31
    ? words([flags, 0, 0, ...between, duration])
    : words([VERSION_1 | flags, 0, 0, 0, 0, ...between, ...long(duration)]);
}

function editBox(edits: readonly Edit[]): Uint8Array {
  if (edits.length === 0) return zeros(0);
  const isLong = edits.some(({ duration, mediaTime }) => Math.max(duration, mediaTime) >= 2 ** 31);
  const rows = edits.map(({ duration, mediaTime, rate }) =>
    isLong ? [...long(duration), ...long(mediaTime), rate] : [duration, mediaTime, rate],
  );
  return box('edts', table('elst', rows, isLong ? VERSION_1 : 0));
}

function shownTicks({ edits, samples, ticksPerSecond, movieTicksPerSecond }: Timeline): number {
  if (edits.length > 0) return edits.reduce((sum, { duration }) => sum + duration, 0);
  return Math.ceil((samples.ticks * movieTicksPerSecond) / ticksPerSecond);
}

function trackHeader({ track }: Timeline, id: number, duration: number, mvhd: Box): Uint8Array {
  const tkhd = requireBox(track.trak, 'tkhd');
  const fields = afterDuration(tkhd);
  const isVideo = track.kind === 'picture';
  return box(
    'tkhd',
    upToDuration(ENABLED_IN_MOVIE, [id, 0], duration),
    zeros(12),
    asU16be(isVideo ? 0 : u16be(fields, 12)),
    zeros(2),
    writeMatrix(isVideo ? combined(matrixOf(tkhd), matrixOf(mvhd)) : IDENTITY),
    words(isVideo ? [u32be(fields, 52), u32be(fields, 56)] : [0, 0]),
  );
}

function mediaBox({ track, samples, ticksPerSecond }: Timeline, stbl: Uint8Array[]): Uint8Array[] {
  const clock = upToDuration(0, [ticksPerSecond], samples.ticks);
  return boxAround(
    'mdia',
    box('mdhd', clock, asU16be(UNDETERMINED_LANGUAGE), zeros(2)),
    box('hdlr', zeros(8), track.handler, zeros(13)),
    boxAround(
      'minf',
      track.kind === 'picture' ? box('vmhd', words([1, 0, 0])) : box('smhd', zeros(8)),
      box('dinf', box('dref', words([0, 1]), box('url ', words([1])))),
      stbl,
    ),
  );
}

/** Everything before the first sample, in pieces. The samples' offsets count from there. */
export function writeHeader(
  { mvhd, brand, gapless }: MovieFacts,
  tracks: readonly CleanTrack[],
  mediaBytes: number,
): Uint8Array[] {
  const isLarge = mediaBytes > LARGE_MEDIA_BYTES;
  const written = tracks.map((track, index) => {
    const { stbl, placeAt } = writeSampleTable(track, isLarge);
    const header = trackHeader(track, index + 1, shownTicks(track), mvhd);
    return {
      trak: boxAround('trak', header, editBox(track.edits), mediaBox(track, stbl)),
      placeAt,
    };
  });
  const movieHeader = box(
    'mvhd',
    upToDuration(0, [tracks[0]?.movieTicksPerSecond ?? 0], Math.max(...tracks.map(shownTicks))),
    words([ONE, 0x01000000, 0, 0]),
    writeMatrix(IDENTITY),
    zeros(24),
    words([tracks.length + 1]),
  );
  const userData = gapless ? [box('udta', gaplessUserData(gapless))] : [];
  const mediaHeader = isLarge
    ? [words([1]), 'mdat', words(long(16 + mediaBytes))]
    : [words([8 + mediaBytes]), 'mdat'];
  const pieces = [
    box('ftyp', BRANDS[brand]),
    ...boxAround('moov', movieHeader, ...written.map(({ trak }) => trak), userData),
    join(mediaHeader),
  ];
  for (const { placeAt } of written) placeAt(lengthOf(pieces));
  return pieces;
}
