import { hasAscii, u16be, u8 } from '../../bytes.ts';
import { readSegments, type Segment } from './reader.ts';
import { malformed, Unreadable, type Refusal } from '../../refusal.ts';
import { effectOfProfile } from '../../metadata/icc.ts';
import { join, type Part } from '../../join.ts';
import { readExif } from '../../metadata/exif.ts';
import { notePhotoshop } from '../../metadata/photoshop.ts';
import { noteTrailer, startOfSamsungTrailer } from '../../metadata/trailer.ts';
import { noteXmp } from '../../metadata/xmp.ts';
import type { NoteRemoval } from '../../clean/removed.ts';
import { componentsOf, copyCoding, segmentParts } from './coding.ts';
import { readUntilCut } from '../../images/missing-end.ts';
import { changesColours, type Stripped } from '../../images/stripped.ts';

const [SOI, EOI] = ['\xff\xd8', '\xff\xd9'];
/** Square pixels and no thumbnail. It stays because it tells a decoder that the data is YCbCr. */
const JFIF = join(['JFIF\0', [1, 1, 0, 0, 1, 0, 1, 0, 0]]);
/** The byte that follows says how the colours are transformed. */
const ADOBE = 'Adobe\0\x64\0\0\0\0';
const ICC = 'ICC_PROFILE\0';
const PHOTOSHOP = 'Photoshop 3.0\0';

const isApp =
  (name: string, label: string) =>
  (segment: Segment): boolean =>
    segment.name === name && hasAscii(segment.payload, 0, label);

const isJfif = isApp('APP0', 'JFIF\0');
const isExif = isApp('APP1', 'Exif\0');
const isProfile = isApp('APP2', ICC);
const isXmp = isApp('APP1', 'http://ns.adobe.com/');
const isPhotoshop = isApp('APP13', PHOTOSHOP);
const isAdobe = isApp('APP14', 'Adobe');
const isCoding = ({ name }: Segment): boolean => /^(?:SOF\d+|DQT|DHT|DRI|SOS)$/.test(name);

function noteSegment(segment: Segment, note: NoteRemoval): void {
  const { name, payload } = segment;
  if (isExif(segment)) readExif(payload, note);
  else if (isProfile(segment)) note('colour_profile');
  else if (isXmp(segment)) noteXmp(payload, note);
  else if (isPhotoshop(segment)) notePhotoshop(payload.subarray(PHOTOSHOP.length), note);
  else if (isApp('APP2', 'urn:iso:std:iso:ts:21496')(segment)) note('gain_map');
  else if (isApp('APP2', 'MPF\0')(segment) || isApp('APP0', 'JFXX')(segment))
    note('embedded_image');
  else if (isJfif(segment) && u16be(payload, 12) !== 0) note('embedded_image');
  else if (name === 'COM') note('text');
  else if (!isCoding(segment) && !isJfif(segment) && !isAdobe(segment) && name !== 'EOI')
    note('other');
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

export function stripJpeg(file: Uint8Array, note: NoteRemoval): Stripped {
  const { bytes, segments, cut } = readToEnd(withEnd(file, note));
  const frame = segments.find(({ name }) => name.startsWith('SOF'));
  const firstScan = segments.findIndex(({ name }) => name === 'SOS');
  if (!frame || firstScan === -1)
    throw new Unreadable(malformed({ element: 'JPEG data', offset: 0 }, 'holds no picture'));
  const headers = segments.slice(0, firstScan);
  const exif = headers.find(isExif);
  const orientation = exif ? readExif(exif.payload, note) : 1;
  for (const segment of segments) if (segment !== exif) noteSegment(segment, note);
  noteTrailer(bytes.subarray(segments.at(-1)?.end), note);

  const adobe = headers.findLast((segment) => isAdobe(segment) && segment.payload.length >= 12);
  const opening: Part[] = [
    SOI,
    ...(headers.some(isJfif) ? segmentParts(0xe0, JFIF) : []),
    ...(adobe ? segmentParts(0xee, join([ADOBE, adobe.payload.subarray(11, 12)])) : []),
  ];
  const { whole, outline } = copyCoding(bytes, segments.filter(isCoding), frame);

  const components = componentsOf(frame);
  const model = components.length === 1 ? 'grey' : components.length === 4 ? 'cmyk' : 'rgb';
  const pieces = headers
    .filter(isProfile)
    .sort((a, b) => u8(a.payload, ICC.length) - u8(b.payload, ICC.length));
  const profile = join(pieces.map(({ payload }) => payload.subarray(ICC.length + 2)));
  const hasEffect = changesColours(effectOfProfile(profile, model));
  const profileParts = hasEffect
    ? pieces.flatMap(({ marker, payload }) => segmentParts(marker, payload))
    : [];

  return {
    bytes: join([...opening, ...outline, EOI]),
    parts: [...opening, ...whole, EOI],
    coding: {
      format: 'jpeg',
      isGrey: model === 'grey',
      hasFullChroma: components.every(({ sampling }) => sampling === components[0]?.sampling),
      isSequential:
        frame.name !== 'SOF2' && u8(segments[firstScan]?.payload ?? bytes, 0) === components.length,
    },
    isAnimated: false,
    missingEnd: cut,
    orientation,
    colour:
      hasEffect || model === 'cmyk'
        ? { source: () => join([...opening, ...profileParts, ...whole, EOI]) }
        : undefined,
  };
}
