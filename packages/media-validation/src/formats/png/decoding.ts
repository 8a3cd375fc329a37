// What a decoder needs help with, if it knows only ICC profiles and only one frame.

import { hasAscii, u32be } from '../../bytes.ts';
import { asU32be, join } from '../../join.ts';
import type { Cicp } from '../../metadata/cicp.ts';
import { isDisplayGamma } from '../../metadata/colour-spaces.ts';
import { matrixProfile, parametricCurveTag } from '../../metadata/icc-writer.ts';
import { BT709, colorantsOf, type Gamut } from '../../metadata/primaries.ts';
import type { Dimensions } from '../../verdict.ts';
import { cicpIn, UNITS } from './colour.ts';
import { layoutOf, readFrames, writeFrames, type Frames } from './frames.ts';
import { PNG_SIGNATURE, readChunks } from './reader.ts';
import { readRows, writeRows } from './rows.ts';
import { pngChunk, profilePayload } from './writer.ts';

const COLOUR_CHUNKS = ['cICP', 'iCCP', 'sRGB', 'gAMA', 'cHRM'];

/** The PNG with this profile as all that it says about its colours. */
export function withProfile(png: Uint8Array, profile: Uint8Array): Uint8Array {
  const chunks = [...readChunks(png)]
    .filter(({ type }) => !COLOUR_CHUNKS.includes(type))
    .map(({ offset, end }) => png.subarray(offset, end));
  return join([
    PNG_SIGNATURE,
    ...chunks.toSpliced(1, 0, pngChunk('iCCP', profilePayload(profile))),
  ]);
}

/** Undefined for sRGB's own, and for numbers that span no colours. */
function gamutIn(chromaticities: Uint8Array | undefined): Gamut | undefined {
  if (!chromaticities) return undefined;
  const point = (at: number): [number, number] => [
    u32be(chromaticities, at) / UNITS,
    u32be(chromaticities, at + 4) / UNITS,
  ];
  const gamut: Gamut = [point(8), point(16), point(24), point(0)];
  const srgb = BT709.flat();
  const isSrgb = gamut.flat().every((value, at) => Math.abs(value - (srgb[at] ?? 0)) < 0.005);
  const isSound = colorantsOf(gamut)
    .flat()
    .every((value) => Math.abs(value) < 2);
  return isSound && !isSrgb ? gamut : undefined;
}

/** A PNG that states its colours by cICP, or by gAMA and cHRM, gets a profile that says the same. */
export function withColoursAsProfile(
  image: Uint8Array,
  profileFor: (cicp: Cicp, isGrey: boolean) => Uint8Array,
): Uint8Array {
  if (!hasAscii(image, 0, PNG_SIGNATURE)) return image;
  const { header, before } = readFrames(image);
  const isGrey = header.colour.startsWith('grey');
  const [codes, inverseGamma] = [before.get('cICP'), before.get('gAMA')];
  if (codes) return withProfile(image, profileFor(cicpIn(codes), isGrey));
  if (!inverseGamma || before.has('iCCP') || before.has('sRGB')) return image;

  const gamma = UNITS / u32be(inverseGamma, 0);
  const gamut = isGrey ? undefined : gamutIn(before.get('cHRM'));
  if (gamma < 0.1 || gamma > 10 || (!gamut && isDisplayGamma(gamma))) return image;
  const curve = parametricCurveTag([gamma, 1, 0, 0, 0]);
  return withProfile(image, matrixProfile('Gamma', isGrey ? 'grey' : (gamut ?? BT709), curve));
}

const [RGB, RGB_ALPHA] = [2, 6];

const headerFor = ({ width, height }: Dimensions, colourType: number): Uint8Array =>
  join([asU32be(width), asU32be(height), [8, colourType, 0, 0, 0]]);

const only = (chunks: Frames['before'], keeps: (type: string) => boolean): Frames['before'] =>
  new Map([...chunks].filter(([type]) => keeps(type)));

/** Takes a still PNG, and gives it in sRGB as 8-bit RGBA without interlacing. */
type Convert = (still: Uint8Array) => Promise<Uint8Array>;

/**
 * Converts a PNG's colours where converting it whole would lose its palette or its frames. Of a
 * palette picture only the palette changes.
 */
export async function recolourPng(file: Uint8Array, convert: Convert): Promise<Uint8Array> {
  const png = readFrames(file);
  const after = new Map([['IEND', new Uint8Array()]]);
  const palette = png.header.colour === 'indexed' ? png.before.get('PLTE') : undefined;
  if (palette) {
    const strip = { width: palette.length / 3, height: 1, pixelBits: 24, isInterlaced: false };
    const before = new Map([
      ['IHDR', headerFor(strip, RGB)],
      ...only(png.before, (type) => COLOUR_CHUNKS.includes(type)),
    ]);
    const data = [writeRows(strip, ({ bytes }) => bytes.set(palette))];
    const { header, frames } = readFrames(
      await convert(writeFrames({ before, after, frames: [{ data }] })),
    );
    for (const { bytes } of readRows(frames[0]?.data ?? [], header))
      png.before.set(
        'PLTE',
        bytes.filter((_, at) => at % 4 < 3),
      );
    return writeFrames({
      ...png,
      before: only(png.before, (type) => !COLOUR_CHUNKS.includes(type)),
    });
  }

  for (const frame of png.frames) {
    const { width, height } = layoutOf(frame, png.header);
    const format = png.before.get('IHDR')?.subarray(8) ?? [];
    const before = only(png.before, (type) => type !== 'acTL').set(
      'IHDR',
      join([asU32be(width), asU32be(height), format]),
    );
    const converted = await convert(writeFrames({ before, after, frames: [{ data: frame.data }] }));
    frame.data = readFrames(converted).frames[0]?.data ?? [];
  }
  const before = only(png.before, (type) => type === 'IHDR' || type === 'acTL');
  return writeFrames({
    ...png,
    before: before.set('IHDR', headerFor(png.header, RGB_ALPHA)),
    after,
  });
}
