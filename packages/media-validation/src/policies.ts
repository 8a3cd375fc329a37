import * as list from './formats/index.ts';
import type { Policy, Rules, ValidationOptions } from './policy.ts';

const MIB = 1024 * 1024;

/** The rules of Block's buzz: upright sRGB pictures, short H.264 video, and no sound. */
export const buzz: Policy = {
  name: 'buzz',
  formats: Object.values(list),
  stores: ['JPEG', 'PNG', 'WebP', 'GIF', 'MP4'],
  allows: [],
  maxBytes: { image: 50 * MIB, gif: 10 * MIB, video: 500 * MIB, audio: 0, attachment: 100 * MIB },
  maxDurationSecs: 600,
  maxPixels: 25_000_000,
  maxJpegPixels: 25_000_000,
};

/** The default. It has room for what a file needs to look and sound right, in forms that hold nothing else. */
export const standard: Policy = {
  ...buzz,
  name: 'standard',
  stores: 'all',
  allows: ['orientation', 'colour_space', 'gain_map', 'hevc', 'markup', 'text_types'],
  maxBytes: { ...buzz.maxBytes, gif: 50 * MIB, video: 4096 * MIB, audio: 2048 * MIB },
  maxDurationSecs: 4 * 3600,
  // Sensors that are sold as 64 MP have up to 9280 by 6944 pixels.
  maxJpegPixels: 65_000_000,
};

/** Both policies, by name. */
export const policies = { standard, buzz } as const;

/** The policy that the options choose, with their limits in place of its own. */
export function policyOf(options: ValidationOptions = {}): Policy {
  const { policy: chosen = standard, maxBytes, maxDurationSecs } = options;
  if (typeof chosen === 'string' && !Object.hasOwn(policies, chosen))
    throw new RangeError('The policy must be "standard", "buzz" or a Policy value.');
  const policy = typeof chosen === 'string' ? policies[chosen] : chosen;
  if (!maxBytes && maxDurationSecs === undefined) return policy;
  const given = Object.entries(maxBytes ?? {}).filter(([, limit]) => limit !== undefined);
  return {
    ...policy,
    maxBytes: { ...policy.maxBytes, ...Object.fromEntries(given) },
    maxDurationSecs: maxDurationSecs ?? policy.maxDurationSecs,
  };
}

export function rulesOf<Options extends ValidationOptions>(options: Options): Options & Rules {
  const resolved = { policy: policyOf(options), maxBytes: undefined, maxDurationSecs: undefined };
  return Object.assign({}, options, resolved);
}

/** A picture is cleaned in memory. */
const MAX_INNER_IMAGE_BYTES = 256 << 20;

/** Nothing inside a document is stored by itself, so it keeps all that `standard` can keep, at any size. */
export function policyInside({ formats }: Policy): Policy {
  const any = Infinity;
  const maxBytes = {
    image: MAX_INNER_IMAGE_BYTES,
    gif: MAX_INNER_IMAGE_BYTES,
    video: any,
    audio: any,
    attachment: any,
  };
  return { ...standard, formats, maxBytes, maxDurationSecs: any };
}
