import { u24le, u8 } from '../../bytes.ts';
import { isFixedProfile } from '../../metadata/colour-spaces.ts';
import { asDisplayed, fixedOrientationIn } from '../../metadata/exif.ts';
import type { Rules } from '../../policy.ts';
import {
  checkLength,
  malformed,
  metadata,
  misplaced,
  refusalAt,
  trailingData,
  unexpected,
  Unreadable,
  type Place,
  type Report,
} from '../../refusal.ts';
import type { Dimensions } from '../../verdict.ts';
import {
  bitstreamSize,
  FILE,
  FLAGS,
  pictureIn,
  readRiff,
  storedSize,
  type Chunk,
} from './reader.ts';

const ALLOWED = new Set(['VP8 ', 'VP8L', 'VP8X', 'ALPH', 'ANIM', 'ANMF']);

/** Reports what is off the list, so that the rest can be checked for its order. */
function allowedOnly(chunks: readonly Chunk[], report: Report): Chunk[] {
  return chunks.filter((chunk) => {
    if (!ALLOWED.has(chunk.type)) report(metadata(chunk));
    else if (chunk.padding !== 0) report(unexpected(chunk, 'has data in its padding'));
    return ALLOWED.has(chunk.type);
  });
}

/** Returns the picture's size. */
function checkPicture(
  owner: Place,
  chunks: readonly Chunk[],
  mayHaveAlpha: boolean,
  report: Report,
): Dimensions & Place {
  const { bitstream, alpha } = pictureIn(owner, chunks, mayHaveAlpha);
  const size = bitstreamSize(bitstream);
  for (const chunk of chunks) {
    if (chunk !== bitstream && chunk !== alpha) report(misplaced(chunk));
  }
  const isUncompressed = alpha && (u8(alpha.payload, 0) & 0x03) === 0;
  if (isUncompressed)
    checkLength(alpha, alpha.payload.length, 1 + size.width * size.height, report);
  return { element: bitstream.element, offset: bitstream.offset, ...size };
}

function checkFills(picture: Dimensions & Place, area: Dimensions, report: Report): void {
  if (picture.width !== area.width || picture.height !== area.height) {
    report(
      malformed(picture, `is not the ${area.width}x${area.height} pixels that its header gives`),
    );
  }
}

function checkFrame(frame: Chunk, canvas: Dimensions, report: Report): void {
  const { payload, children } = frame;
  const size = storedSize(payload, 6);
  const [left, top] = [2 * u24le(payload, 0), 2 * u24le(payload, 3)];
  if (left + size.width > canvas.width || top + size.height > canvas.height) {
    report(malformed(frame, 'describes a frame outside the picture'));
  }
  if (u8(payload, 15) > 0x03) report(unexpected(frame, 'has data in its reserved bits'));
  checkFills(checkPicture(frame, allowedOnly(children, report), true, report), size, report);
}

function checkAnimation(
  header: Chunk,
  chunks: readonly Chunk[],
  canvas: Dimensions,
  report: Report,
): void {
  const [settings, ...frames] = chunks;
  if (settings?.type !== 'ANIM' || frames.length === 0) {
    throw new Unreadable(malformed(header, 'announces an animation that does not follow'));
  }
  checkLength(settings, settings.payload.length, 6, report);
  for (const frame of frames) {
    if (frame.type === 'ANMF') checkFrame(frame, canvas, report);
    else report(misplaced(frame));
  }
}

function checkExtended(
  header: Chunk,
  chunks: readonly Chunk[],
  fixedFlags: number,
  report: Report,
): Dimensions & Place {
  const { payload, element, offset } = header;
  const flags = u8(payload, 0);
  const canvas = storedSize(payload, 4);
  checkLength(header, payload.length, 10, report);
  if (flags & (FLAGS.icc | FLAGS.exif | FLAGS.xmp) & ~fixedFlags) {
    report(refusalAt('metadata_forbidden', header, 'announces an ICC profile, EXIF or XMP'));
  }
  if (flags & FLAGS.reserved || u24le(payload, 1) !== 0) {
    report(unexpected(header, 'has data in its reserved bits'));
  }

  if (flags & FLAGS.animation) checkAnimation(header, chunks, canvas, report);
  else
    checkFills(checkPicture(header, chunks, (flags & FLAGS.alpha) !== 0, report), canvas, report);
  return { element, offset, ...canvas };
}

/** A fixed profile stands right after the header, and a fixed EXIF block last. The header announces each. */
function fixedBlocksIn(
  chunks: readonly Chunk[],
  { policy }: Rules,
): { profile?: Chunk; exif?: Chunk } {
  const [header, second, last] = [chunks[0], chunks[1], chunks.at(-1)];
  const flags = header?.type === 'VP8X' ? u8(header.payload, 0) : 0;
  const hasProfile =
    policy.allows.includes('colour_space') &&
    flags & FLAGS.icc &&
    second?.type === 'ICCP' &&
    isFixedProfile(second.payload);
  const hasExif =
    policy.allows.includes('orientation') &&
    flags & FLAGS.exif &&
    last?.type === 'EXIF' &&
    fixedOrientationIn(last.payload);
  return { profile: hasProfile ? second : undefined, exif: hasExif ? last : undefined };
}

export function checkWebp(bytes: Uint8Array, report: Report, rules: Rules): Dimensions & Place {
  const riff = readRiff(bytes);
  const { profile, exif } = fixedBlocksIn(riff.chunks, rules);
  const chunks = allowedOnly(
    riff.chunks.filter((chunk) => chunk !== profile && chunk !== exif),
    report,
  );
  if (riff.end < bytes.length) report(trailingData(riff.end));

  const [first, ...rest] = chunks;
  if (first?.type !== 'VP8X') return checkPicture(FILE, chunks, false, report);
  const canvas = checkExtended(
    first,
    rest,
    (profile ? FLAGS.icc : 0) | (exif ? FLAGS.exif : 0),
    report,
  );
  return { ...canvas, ...asDisplayed(canvas, exif && fixedOrientationIn(exif.payload)) };
}
