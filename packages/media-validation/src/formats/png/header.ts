import { u32be, u8 } from '../../bytes.ts';
import { malformed, Unreadable, type Place } from '../../refusal.ts';
import type { Dimensions } from '../../verdict.ts';
import type { Chunk } from './reader.ts';

export type ColourType = 'grey' | 'rgb' | 'indexed' | 'greyAlpha' | 'rgbAlpha';

export interface Header extends Dimensions, Place {
  colour: ColourType;
  bitDepth: number;
  pixelBits: number;
  isInterlaced: boolean;
}

const COLOUR_TYPES: Record<number, { colour: ColourType; channels: number; depths: number[] }> = {
  0: { colour: 'grey', channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { colour: 'rgb', channels: 3, depths: [8, 16] },
  3: { colour: 'indexed', channels: 1, depths: [1, 2, 4, 8] },
  4: { colour: 'greyAlpha', channels: 2, depths: [8, 16] },
  6: { colour: 'rgbAlpha', channels: 4, depths: [8, 16] },
};

export function readHeader(chunk: Chunk): Header {
  const { type, payload, element, offset } = chunk;
  if (type !== 'IHDR') throw new Unreadable(malformed(chunk, 'stands where IHDR must be'));

  const format = COLOUR_TYPES[u8(payload, 9)];
  const hasKnownMethods = u8(payload, 10) === 0 && u8(payload, 11) === 0 && u8(payload, 12) <= 1;
  if (!format?.depths.includes(u8(payload, 8)) || !hasKnownMethods) {
    throw new Unreadable(malformed(chunk, 'describes a format that PNG does not have'));
  }
  return {
    element,
    offset,
    width: u32be(payload, 0),
    height: u32be(payload, 4),
    colour: format.colour,
    bitDepth: u8(payload, 8),
    pixelBits: format.channels * u8(payload, 8),
    isInterlaced: u8(payload, 12) === 1,
  };
}
