import { u8 } from '../../bytes.ts';
import type { NoteRemoval } from '../../clean/removed.ts';
import { profileOfLook, type Look } from '../../images/look.ts';
import { asU32be } from '../../join.ts';
import { isSrgb, type Cicp } from '../../metadata/cicp.ts';
import { effectOfProfile, isFixedProfile } from '../../metadata/colour-spaces.ts';
import { BT709 } from '../../metadata/primaries.ts';
import { profileIn } from './metadata.ts';
import type { Chunk } from './reader.ts';
import { pngChunk } from './writer.ts';

/** gAMA and cHRM count in these. */
export const UNITS = 100_000;

export const cicpIn = (payload: Uint8Array): Cicp => ({
  primaries: u8(payload, 0),
  transfer: u8(payload, 1),
});

interface PngColour extends Pick<Look, 'profile' | 'cicp'> {
  /** The chunks that take the place of the file's own gAMA, cHRM and sRGB. Absent where those hold. */
  replacement?: Uint8Array[];
}

function gammaChunks(gamma: number): Uint8Array[] {
  const [red, green, blue, white] = BT709;
  const inUnits = (value: number): number[] => asU32be(Math.round(UNITS * value));
  return [
    pngChunk('gAMA', inUnits(1 / gamma)),
    pngChunk('cHRM', ...[white, red, green, blue].flat().map(inUnits)),
  ];
}

/** cICP overrides iCCP, which overrides the rest. So dropping one must not wake what it overrode. */
export function colourOf(
  headers: readonly Chunk[],
  model: 'grey' | 'rgb',
  note: NoteRemoval,
): PngColour {
  const codes = headers.find(({ type, payload }) => type === 'cICP' && payload.length === 4);
  const chunk = headers.find(({ type }) => type === 'iCCP');
  const stated = chunk && profileIn(chunk);
  const profile = profileOfLook(stated, model, note);
  if (codes) {
    const cicp = cicpIn(codes.payload);
    if (!isSrgb(cicp)) {
      // A fixed profile stays beside it, for viewers that do not know cICP.
      return {
        replacement: [],
        cicp,
        profile: profile && isFixedProfile(profile) ? profile : undefined,
      };
    }
    note('colour_profile');
    return { replacement: [] };
  }
  if (!stated) return {};
  const effect = effectOfProfile(stated, model);
  return effect.kind === 'gamma'
    ? { replacement: gammaChunks(effect.gamma) }
    : { replacement: [], profile };
}
