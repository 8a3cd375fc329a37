import { hasAscii, u16be } from '../../bytes.ts';
import type { NoteRemoval } from '../../clean/removed.ts';
import { profileOfLook, type Look } from '../../images/look.ts';
import { readUntilCut, type Picture } from '../../images/picture.ts';
import { join, lengthOf, type Part } from '../../join.ts';
import { orientationBlock, readExif } from '../../metadata/exif.ts';
import { notePhotoshop } from '../../metadata/photoshop.ts';
import { textOf } from '../../metadata/tiff-directory.ts';
import { noteTrailer, startOfSamsungTrailer } from '../../metadata/trailer.ts';
import { noteXmp } from '../../metadata/xmp.ts';
import type { Rules } from '../../policy.ts';
import { Unreadable, type Refusal } from '../../refusal.ts';
import { copyCoding, isCoding } from './coding.ts';
import { findGainMap } from './find-gain-map.ts';
import { indexParts } from './gain-map.ts';
import { readSegments, type Segment } from './reader.ts';
import {
  ADOBE,
  ANY_XMP,
  EOI,
  EXIF,
  ISO_GAIN_MAP,
  JFIF,
  JFIF_THUMBNAIL,
  PHOTOSHOP,
  PICTURE_INDEX,
  PROFILE,
  profileIn,
  profileParts,
} from './segments.ts';

const SECOND_HEADER_BYTES = 2048;

function noteSegment(segment: Segment, note: NoteRemoval): void {
  const { name, payload } = segment;
  if (isCoding(segment) || name === 'EOI' || PROFILE.is(segment) || ADOBE.is(segment)) return;
  if (EXIF.is(segment)) readExif(payload, note);
  else if (ANY_XMP.is(segment)) noteXmp(payload, note);
  else if (PHOTOSHOP.is(segment)) notePhotoshop(PHOTOSHOP.bodyOf(segment), note);
  else if (ISO_GAIN_MAP.is(segment)) note('gain_map');
  else if (PICTURE_INDEX.is(segment) || JFIF_THUMBNAIL.is(segment)) note('embedded_image');
  else if (name === 'COM') note('text', textOf(payload));
  else if (!JFIF.is(segment)) note('other');
  else if (u16be(payload, 12) !== 0) note('embedded_image');
}

/** Samsung's panoramas have no EOI: the trailer follows the last scan directly. */
function withEnd(file: Uint8Array, note: NoteRemoval): Uint8Array {
  const trailer = startOfSamsungTrailer(file);
  noteTrailer(file.subarray(trailer), note);
  const isWhole = trailer === file.length || hasAscii(file, trailer - 2, EOI);
  return isWhole ? file.subarray(0, trailer) : join([file.subarray(0, trailer), EOI]);
}

/** Webcams and some editors stop after the last scan. */
function readToEnd(bytes: Uint8Array): { bytes: Uint8Array; segments: Segment[]; cut?: Refusal } {
  const { elements, cut } = readUntilCut(readSegments(bytes));
  if (!cut) return { bytes, segments: elements };
  if (cut.element !== 'JPEG segment SOS') throw new Unreadable(cut);
  const ended = join([bytes.at(-1) === 0xff ? bytes.subarray(0, -1) : bytes, EOI]);
  return { bytes: ended, segments: [...readSegments(ended)], cut };
}

function withLook(opening: readonly Part[], rest: readonly Part[], look: Look): Part[] {
  const { orientation = 1, profile, gainMap } = look;
  const head = [
    ...opening,
    ...(orientation === 1 ? [] : EXIF.write([0], orientationBlock(orientation))),
    ...(profile ? profileParts(profile) : []),
  ];
  if (!gainMap) return [...head, ...rest];
  return [...head, ...indexParts(gainMap, lengthOf(head), lengthOf(rest)), ...rest, gainMap.image];
}

export function takeApartJpeg(file: Uint8Array, note: NoteRemoval, rules: Rules): Picture {
  const { bytes, segments, cut } = readToEnd(withEnd(file, note));
  const { coding, headers, opening, whole, outline } = copyCoding(bytes, segments);
  const map = findGainMap(bytes, segments, rules);

  const exifSegment = headers.find(EXIF.is);
  const { orientation, isAdobeRgb } = readExif(exifSegment?.payload, note);
  const noteUnlessMap: NoteRemoval = (kind, value) =>
    note(map && kind === 'gain_map' ? 'other' : kind, value);
  for (const segment of segments) {
    if (segment !== exifSegment && !(map && PICTURE_INDEX.is(segment)))
      noteSegment(segment, noteUnlessMap);
  }
  noteTrailer(bytes.subarray(segments.at(-1)?.end, map?.start), note);
  if (map) noteTrailer(bytes.subarray(map.end), note);
  // The picture that follows may be a gain map of Apple's own kind, which says so in its first segment.
  else if (headers.some(PICTURE_INDEX.is))
    noteXmp(bytes.subarray(segments.at(-1)?.end).subarray(0, SECOND_HEADER_BYTES), note);

  const model = coding.isGrey ? 'grey' : coding.isCmyk ? 'cmyk' : 'rgb';
  const profile = profileOfLook(profileIn(headers), model, note, isAdobeRgb);
  return {
    coding,
    look: { orientation, profile, gainMap: map?.gainMap },
    assemble: (look) => withLook(opening, whole, look),
    outline: (look) => withLook(opening, outline, look),
    missingEnd: cut,
  };
}
