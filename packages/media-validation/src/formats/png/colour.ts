import { u8 } from '../../bytes.ts';
import type { Chunk } from './reader.ts';
import { isSrgb, type Cicp } from '../../metadata/cicp.ts';
import { effectOfProfile } from '../../metadata/icc.ts';
import { asU32be, join } from '../../join.ts';
import { pngChunk } from './writer.ts';
import { profileIn } from './metadata.ts';
import { changesColours } from '../../images/stripped.ts';

/** White, red, green and blue, in the hundred-thousandths of cHRM. */
const SRGB_CHROMATICITIES = [31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000];

export interface PngColour {
  /** Says the same in allowed chunks. Absent where the file's own gAMA, cHRM and sRGB hold. */
  replacement?: Uint8Array[];
  /** What says that the colours are not sRGB, where allowed chunks cannot. */
  foreign?: { profile?: Chunk; cicp?: Cicp };
}

/** cICP overrides iCCP, which overrides the rest. So dropping one must not wake what it overrode. */
export function colourOf(headers: readonly Chunk[], isGrey: boolean): PngColour {
  const codes = headers.find(({ type, payload }) => type === 'cICP' && payload.length === 4);
  if (codes) {
    const cicp = { primaries: u8(codes.payload, 0), transfer: u8(codes.payload, 1) };
    return { replacement: [], foreign: isSrgb(cicp) ? undefined : { cicp } };
  }

  const profile = headers.find(({ type }) => type === 'iCCP');
  if (!profile) return {};
  const effect = effectOfProfile(profileIn(profile), isGrey ? 'grey' : 'rgb');
  if (!changesColours(effect)) return { replacement: [] };
  if (effect.kind !== 'gamma') return { replacement: [], foreign: { profile } };
  return {
    replacement: [
      pngChunk('gAMA', join([asU32be(Math.round(100_000 / effect.gamma))])),
      pngChunk('cHRM', join(SRGB_CHROMATICITIES.map(asU32be))),
    ],
  };
}
