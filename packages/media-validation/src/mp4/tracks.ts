import { ascii, u16be, u32be, u64be, u8 } from '../bytes.ts';
import type { Dimensions } from '../verdict.ts';
import { findBox, requireBox, type Box } from './reader.ts';

/** `vide` for video and `soun` for sound. */
export function handlerOf(trak: Box): string {
  const handler = findBox(trak, 'mdia', 'hdlr');
  return handler ? ascii(handler.fields, 8, 4) : '';
}

export const sampleTableOf = (trak: Box): Box => requireBox(trak, 'mdia', 'minf', 'stbl');

export function mediaClockOf(trak: Box): { ticksPerSecond: number; ticks: number } {
  const { fields } = requireBox(trak, 'mdia', 'mdhd');
  return u8(fields, 0) === 1
    ? { ticksPerSecond: u32be(fields, 20), ticks: u64be(fields, 24) }
    : { ticksPerSecond: u32be(fields, 12), ticks: u32be(fields, 16) };
}

export function codedSizeOf({ fields }: Box): Dimensions {
  return { width: u16be(fields, 24), height: u16be(fields, 26) };
}

/** No pixel is this far from square. */
const MAX_STRETCH = 4;

/** The track header is believed where it differs by more than rounding, and by less than nonsense. */
function shownLength(stated: number, coded: number): number {
  const isPlausible = stated * MAX_STRETCH >= coded && stated <= coded * MAX_STRETCH;
  return isPlausible && Math.abs(stated - coded) > 1 ? Math.round(stated) : coded;
}

/** The track header's size, which allows for non-square pixels, turned by its matrix. */
export function displaySizeOf(trak: Box): Dimensions {
  const { fields } = requireBox(trak, 'tkhd');
  const matrixAt = u8(fields, 0) === 1 ? 52 : 40;
  const fixedPoint = (at: number): number => (u32be(fields, matrixAt + at) | 0) / 2 ** 16;
  const coded = codedSizeOf(requireBox(sampleTableOf(trak), 'stsd', 'avc1'));
  const width = shownLength(fixedPoint(36), coded.width);
  const height = shownLength(fixedPoint(40), coded.height);
  const isQuarterTurn = Math.abs(fixedPoint(4)) > Math.abs(fixedPoint(0));
  return isQuarterTurn ? { width: height, height: width } : { width, height };
}
