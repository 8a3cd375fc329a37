import { u16be, u32be } from '../../../../bytes.ts';
import { requireBox, type Box } from '../../reader.ts';
import { afterDuration } from '../../tracks.ts';
import { asU16be, join } from '../../../../join.ts';
import { totalDuration } from '../read/samples.ts';
import type { Edit, Timeline } from '../read/timeline.ts';
import { box, long, table, VERSION_1, words, zeros } from './boxes.ts';
import { sampleTableWriter } from './sample-table.ts';

const ONE = 0x10000;
export const UNDETERMINED_LANGUAGE = 0x55c4;
/** Leaves room for the header before offsets outgrow 32 bits. */
const LARGE_MEDIA_BYTES = 2 ** 32 - 2 ** 26;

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

function shownTicks(
  { edits, samples, ticksPerSecond }: Timeline,
  movieTicksPerSecond: number,
): number {
  if (edits.length > 0) return edits.reduce((sum, { duration }) => sum + duration, 0);
  return Math.ceil((totalDuration(samples) * movieTicksPerSecond) / ticksPerSecond);
}

function trackHeader({ track }: Timeline, id: number, duration: number, mvhd: Box): Uint8Array {
  const tkhd = requireBox(track.trak, 'tkhd');
  const fields = afterDuration(tkhd);
  const isVideo = track.handler === 'vide';
  return box(
    'tkhd',
    upToDuration(track.isEnabled ? 3 : 2, [id, 0], duration),
    zeros(12),
    asU16be(isVideo ? 0 : u16be(fields, 12)),
    zeros(2),
    writeMatrix(isVideo ? combined(matrixOf(tkhd), matrixOf(mvhd)) : IDENTITY),
    words(isVideo ? [u32be(fields, 52), u32be(fields, 56)] : [0, 0]),
  );
}

function mediaBox({ track, samples, ticksPerSecond }: Timeline, stbl: Uint8Array): Uint8Array {
  const clock = upToDuration(0, [ticksPerSecond], totalDuration(samples));
  return box(
    'mdia',
    box('mdhd', clock, asU16be(UNDETERMINED_LANGUAGE), zeros(2)),
    box('hdlr', zeros(8), track.handler, zeros(13)),
    box(
      'minf',
      track.handler === 'vide' ? box('vmhd', words([1, 0, 0])) : box('smhd', zeros(8)),
      box('dinf', box('dref', words([0, 1]), box('url ', words([1])))),
      stbl,
    ),
  );
}

/** Everything before the first sample. The samples' offsets count from there. */
export function writeHeader(
  moov: Box,
  ticksPerSecond: number,
  tracks: readonly CleanTrack[],
  mediaBytes: number,
): Uint8Array {
  const mvhd = requireBox(moov, 'mvhd');
  const isLarge = mediaBytes > LARGE_MEDIA_BYTES;
  const parts = tracks.map((track) => ({
    track,
    duration: shownTicks(track, ticksPerSecond),
    writeTable: sampleTableWriter(track.samples, track.entries),
  }));
  const movieHeader = box(
    'mvhd',
    upToDuration(0, [ticksPerSecond], Math.max(...parts.map(({ duration }) => duration))),
    words([ONE, 0x01000000, 0, 0]),
    writeMatrix(IDENTITY),
    zeros(24),
    words([tracks.length + 1]),
  );
  const brands = box('ftyp', 'isom', words([0x200]), 'isomiso2avc1mp41');
  const mediaHeader = isLarge
    ? [words([1]), 'mdat', words(long(16 + mediaBytes))]
    : [words([8 + mediaBytes]), 'mdat'];

  function write(mediaStart: number): Uint8Array {
    const traks = parts.map(({ track, duration, writeTable }, index) =>
      box(
        'trak',
        trackHeader(track, index + 1, duration, mvhd),
        editBox(track.edits),
        mediaBox(track, writeTable(mediaStart, isLarge)),
      ),
    );
    return join([brands, box('moov', movieHeader, ...traks), ...mediaHeader]);
  }
  return write(write(0).length);
}
