import { haveSameBytes } from '../bytes.ts';
import { Removals, type Disclosure } from '../clean/removed.ts';
import type { CleanOptions } from '../clean/result.ts';
import { join, joinWithin, lengthOf } from '../join.ts';
import { isFixedProfile } from '../metadata/colour-spaces.ts';
import type { Rules } from '../policy.ts';
import { refusal, throwRefusal, Unreadable, type Refusal } from '../refusal.ts';
import { refusalByType } from '../type-policy.ts';
import type { Dimensions } from '../verdict.ts';
import { maxPixelsOf, validateAs, type ImageFormat } from './format.ts';
import { dealWithHidden } from './hidden.ts';
import { MAX_ORIGINAL_PIXELS, originalPixelsRefusal, type ImageResult } from './job.ts';
import { planLook, type Look, type LookPlan } from './look.ts';
import type { Picture, TakeApart } from './picture.ts';

/** What `cleanImage` takes, besides the options of `clean`. */
export interface PictureOptions extends CleanOptions {
  /** How many files enclose this one. */
  depth?: number;
  /** For new pixels: the look that they are to have, in place of what their encoder wrote. */
  look?: Look;
}

/** Throws a fault with its offset in the original, which is the file that the user has. */
function throwAsInOriginal(
  fault: Refusal,
  format: ImageFormat,
  original: Uint8Array,
  rules: Rules,
): never {
  const verdict = validateAs(format, original, rules);
  const twin = verdict.ok
    ? undefined
    : verdict.refusals.find(
        ({ code, element }) => code === fault.code && element === fault.element,
      );
  throw new Unreadable(twin ?? fault);
}

function whyNewPixels({ turns, convertsColours }: LookPlan, scaledTo: number | undefined): Refusal {
  const needs = [
    ...(turns === 1 ? [] : ['turned upright']),
    ...(convertsColours ? ['converted to sRGB'] : []),
    ...(scaledTo ? [`scaled down to ${scaledTo / 1e6} million pixels`] : []),
  ];
  return refusal(
    'metadata_forbidden',
    `The picture has to be ${needs.join(' and ')}, which takes new pixels`,
  );
}

/**
 * An animation gets new pixels only for a profile that matches none of ours, and only where the
 * policy cares for colour. Otherwise it loses what it may not keep.
 */
function isRedrawn(
  { frames }: Picture,
  plan: LookPlan,
  { width, height }: Dimensions,
  rules: Rules,
): boolean {
  if (frames === undefined) return plan.turns !== 1 || plan.convertsColours;
  const fits = frames * width * height <= MAX_ORIGINAL_PIXELS.other;
  return (
    plan.convertsColours && plan.turns === 1 && fits && rules.policy.allows.includes('colour_space')
  );
}

function noteLosses(
  { profile, cicp, gainMap }: Look,
  { keeps }: LookPlan,
  { note }: Removals,
): void {
  if (gainMap && !keeps.gainMap) note('gain_map');
  if ((cicp && !keeps.cicp) || (profile && isFixedProfile(profile) && !keeps.profile))
    note('colour_profile');
}

/** Says what an animation loses that a still would have had drawn into its pixels. */
function withUnapplied(removals: Removals, { turns, convertsColours }: LookPlan): Disclosure {
  if (convertsColours) removals.note('unapplied_profile');
  if (turns !== 1) removals.note('unapplied_orientation');
  const disclosure = removals.disclosure();
  const removed = disclosure.removed.filter(
    (kind) => !convertsColours || kind !== 'colour_profile',
  );
  return { ...disclosure, removed };
}

/** It may throw `Unreadable` in place of giving a refusal. */
export function cleanAs(
  format: ImageFormat,
  takeApart: TakeApart,
  original: Uint8Array,
  options: PictureOptions & Rules,
): ImageResult {
  const removals = new Removals();
  const picture = takeApart(original, removals.note, options);
  const { coding, frames, missingEnd } = picture;
  if (frames !== undefined) throwRefusal(missingEnd);
  const look = options.look ?? picture.look;
  const plan = planLook(look, options.policy, coding.isCmyk);
  noteLosses(look, plan, removals);

  const checked = join((picture.outline ?? picture.assemble)(plan.keeps));
  const verdict = validateAs(format, checked, options);
  const fault = verdict.ok
    ? undefined
    : verdict.refusals.find(({ code }) => frames !== undefined || code !== 'too_many_pixels');
  if (fault) throwAsInOriginal(fault, format, original, options);
  const { width, height } = verdict.ok ? verdict.file : format.check(checked, () => {}, options);

  const withoutHidden = (file: Uint8Array): Uint8Array =>
    dealWithHidden(
      file,
      picture.findHidden,
      width * height * (frames ?? 1),
      removals,
      options.depth,
    );

  if (!verdict.ok || missingEnd || isRedrawn(picture, plan, { width, height }, options)) {
    if (!verdict.ok) throwRefusal(originalPixelsRefusal({ width, height }, coding.isSequential));
    const source = withoutHidden(join(picture.assemble(look)));
    if (removals.isEmpty && !haveSameBytes(source, original)) removals.note('other');
    const lackedEnd = missingEnd !== undefined;
    return {
      status: 'needs_codec',
      job: { kind: 'image', source, width, height, coding, frames, lackedEnd, ...plan },
      stripped: source,
      ...removals.disclosure(),
      refusal:
        missingEnd ??
        whyNewPixels(plan, verdict.ok ? undefined : maxPixelsOf(format, options.policy)),
    };
  }

  const parts = picture.outline ? picture.assemble(plan.keeps) : undefined;
  const isInPlace = parts && options.takesInput && lengthOf(parts) < original.length;
  const content = withoutHidden(
    isInPlace ? joinWithin(original, parts) : parts ? join(parts) : checked,
  );
  throwRefusal(refusalByType({ size: content.length, ...format.types[0] }, options));
  // Our own fixed blocks are noted like any others, though they are written again as they were.
  const isSame = haveSameBytes(content, original);
  if (!isSame && removals.isEmpty) removals.note('other');
  const { removed, found, remarks } = isSame
    ? { ...removals.disclosure(), removed: [], found: [] }
    : withUnapplied(removals, plan);
  return { status: 'cleaned', content, file: verdict.file, removed, found, remarks };
}
