// The application segments that we know, and how a segment is written.

import { hasAscii } from '../../bytes.ts';
import { asU16be, join, lengthOf, type Part } from '../../join.ts';
import type { Segment } from './reader.ts';

export const [SOI, EOI] = ['\xff\xd8', '\xff\xd9'];

/** The marker and the length. */
export const SEGMENT_HEADER_BYTES = 4;

export const segmentParts = (marker: number, ...payload: Part[]): Part[] => [
  [0xff, marker, ...asU16be(lengthOf(payload) + 2)],
  ...payload,
];

/** A use of an application segment, which the label at the start of its payload names. */
interface Application {
  label: string;
  is: (segment: Segment) => boolean;
  /** What follows the label. */
  bodyOf: (segment: Segment) => Uint8Array;
  write: (...body: Part[]) => Part[];
}

const application = (number: number, label: string): Application => ({
  label,
  is: ({ marker, payload }) => marker === 0xe0 + number && hasAscii(payload, 0, label),
  bodyOf: ({ payload }) => payload.subarray(label.length),
  write: (...body) => segmentParts(0xe0 + number, label, ...body),
});

export const JFIF = application(0, 'JFIF\0');
export const JFIF_THUMBNAIL = application(0, 'JFXX');
/** The body starts with a byte of padding. */
export const EXIF = application(1, 'Exif\0');
export const XMP = application(1, 'http://ns.adobe.com/xap/1.0/\0');
export const ANY_XMP = application(1, 'http://ns.adobe.com/');
/** The body starts with this piece's number, and the number of pieces. */
export const PROFILE = application(2, 'ICC_PROFILE\0');
/** CIPA DC-007's index of the pictures in one file. */
export const PICTURE_INDEX = application(2, 'MPF\0');
export const ISO_GAIN_MAP = application(2, 'urn:iso:std:iso:ts:21496:-1\0');
export const PHOTOSHOP = application(13, 'Photoshop 3.0\0');
export const ADOBE = application(14, 'Adobe');

const PIECE_BYTES = 65_519;

export function profileParts(profile: Uint8Array): Part[] {
  const count = Math.ceil(profile.length / PIECE_BYTES);
  return Array.from({ length: count }, (_, index) =>
    PROFILE.write(
      [index + 1, count],
      profile.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES),
    ),
  ).flat();
}

/** Empty where there is none. */
export function profileIn(segments: readonly Segment[]): Uint8Array {
  const pieces = segments.filter(PROFILE.is).map(PROFILE.bodyOf);
  return join(pieces.sort(([a = 0], [b = 0]) => a - b).map((piece) => piece.subarray(2)));
}
