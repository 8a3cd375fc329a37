import { haveSameBytes } from '../bytes.ts';
import type { NoteRemoval } from '../clean/removed.ts';
import { isKnownCicp, isSrgb, type Cicp } from '../metadata/cicp.ts';
import { effectOfProfile, fixedProfile, isFixedProfile } from '../metadata/colour-spaces.ts';
import type { Orientation } from '../metadata/exif.ts';
import { anonymousProfile } from '../metadata/icc-writer.ts';
import type { ColourModel } from '../metadata/icc.ts';
import type { Policy } from '../policy.ts';

/** A second picture, which says how much brighter each part of the first is on an HDR display. */
export interface GainMap {
  /** Cleaned, with its parameters in it. */
  image: Uint8Array;
  /** The standards by which it states them. */
  hasXmp: boolean;
  hasIso: boolean;
}

/** The few facts beside its pixels that decide how a picture looks. Without any, it is upright sRGB. */
export interface Look {
  orientation?: Orientation;
  /** One of our fixed profiles, or the bare numbers of another. */
  profile?: Uint8Array;
  /** It wins over the profile. */
  cicp?: Cicp;
  gainMap?: GainMap;
  /** Whole elements of the format that every policy allows, and that an encoder would not write again. */
  hints?: Uint8Array[];
}

/** What stands in a look for the profile that a file had. Nothing stands for sRGB. */
export function profileOfLook(
  profile: Uint8Array | undefined,
  model: ColourModel,
  note: NoteRemoval,
  isAdobeRgb = false,
): Uint8Array | undefined {
  if (!profile?.length)
    return isAdobeRgb && model === 'rgb' ? fixedProfile('Adobe RGB') : undefined;
  const effect = effectOfProfile(profile, model);
  if (effect.kind === 'wide') return fixedProfile(effect.space);
  note('colour_profile');
  if (effect.kind === 'none') return undefined;
  // A damaged tag does not survive, and what is left may then mean something else.
  const bare = anonymousProfile(profile);
  return haveSameBytes(bare, profile) ? bare : profileOfLook(bare, model, note);
}

/** What a policy lets a file keep of its look, and what has to be drawn into its pixels instead. */
export interface LookPlan {
  keeps: Look;
  /** 1 where the pixels stay as they lie. */
  turns: Orientation;
  convertsColours: boolean;
}

/** Which parts of a look the policy lets a file state, and which must go into its pixels. */
export function planLook(look: Look, { allows }: Pick<Policy, 'allows'>, isCmyk = false): LookPlan {
  const { orientation = 1, profile, cicp, gainMap, hints } = look;
  const isAllowed = cicp ? isKnownCicp(cicp) : profile && isFixedProfile(profile);
  const keepsColours = allows.includes('colour_space') && isAllowed;
  const isPlain = cicp ? isSrgb(cicp) : !profile;
  const turns = allows.includes('orientation') ? 1 : orientation;
  return {
    keeps: {
      orientation: turns === 1 ? orientation : undefined,
      profile: keepsColours ? profile : undefined,
      cicp: keepsColours ? cicp : undefined,
      gainMap: allows.includes('gain_map') && turns === 1 ? gainMap : undefined,
      hints,
    },
    turns,
    convertsColours: isCmyk || (!keepsColours && !isPlain),
  };
}
