import { ascii, u16be, u32be, u64be, u8 } from '../../bytes.ts';
import type { Dimensions } from '../../verdict.ts';
import { findBox, requireBox, type Box } from '../../containers/iso/reader.ts';

/** `vide` for video and `soun` for sound. */
export function handlerOf(trak: Box): string {
  const handler = findBox(trak, 'mdia', 'hdlr');
  return handler ? ascii(handler.fields, 8, 4) : '';
}

export const sampleTableOf = (trak: Box): Box => requireBox(trak, 'mdia', 'minf', 'stbl');

interface Clock {
  ticksPerSecond: number;
  ticks: number;
}

/** Of a movie header or a media header. */
export function clockOf({ fields }: Box): Clock {
  return u8(fields, 0) === 1
    ? { ticksPerSecond: u32be(fields, 20), ticks: u64be(fields, 24) }
    : { ticksPerSecond: u32be(fields, 12), ticks: u32be(fields, 16) };
}

export const mediaClockOf = (trak: Box): Clock => clockOf(requireBox(trak, 'mdia', 'mdhd'));

/** The fields of a movie, track or media header after its times and duration, whose width varies. */
export function afterDuration({ type, fields }: Box): Uint8Array {
  return fields.subarray((type === 'tkhd' ? 24 : 20) + (u8(fields, 0) === 1 ? 12 : 0));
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
  const fromMatrix = afterDuration(requireBox(trak, 'tkhd')).subarray(16);
  const fixedPoint = (at: number): number => (u32be(fromMatrix, at) | 0) / 2 ** 16;
  const [entry] = requireBox(sampleTableOf(trak), 'stsd').children;
  const coded = entry ? codedSizeOf(entry) : { width: 0, height: 0 };
  const width = shownLength(fixedPoint(36), coded.width);
  const height = shownLength(fixedPoint(40), coded.height);
  const isQuarterTurn = Math.abs(fixedPoint(4)) > Math.abs(fixedPoint(0));
  return isQuarterTurn ? { width: height, height: width } : { width, height };
}
