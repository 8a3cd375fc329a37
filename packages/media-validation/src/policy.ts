import type { Format } from './format.ts';

/** The most bytes that a stored file of each kind may have. */
export interface ByteLimits {
  image: number;
  gif: number;
  video: number;
  audio: number;
  attachment: number;
}

/** What a policy may let a stored file have, beyond the bare structure of its format. */
export type Allowance =
  /** One of the fixed EXIF blocks that say how a picture is turned. */
  | 'orientation'
  /** One of the fixed colour profiles, or code points that name a colour space. */
  | 'colour_space'
  | 'gain_map'
  | 'hevc'
  /** HTML and SVG, as downloads. */
  | 'markup'
  /** Text is typed as text, and not as plain bytes. */
  | 'text_types';

/** Which formats, which elements and which limits. All but `formats` is plain data. */
export interface Policy {
  name: string;
  /** The formats that are recognised and cleaned. */
  formats: readonly Format[];
  /** The names of the formats whose `validate` decides. Other pictures, video and sound are refused. */
  stores: 'all' | readonly string[];
  allows: readonly Allowance[];
  maxBytes: Readonly<ByteLimits>;
  /** Of a video. */
  maxDurationSecs: number;
  /** Of a picture. */
  maxPixels: number;
  /** Of a JPEG, which can be decoded at a fraction of its size. */
  maxJpegPixels: number;
}

/** What every function that judges a file takes. */
export interface ValidationOptions {
  /** Default: `standard`. */
  policy?: Policy | 'standard' | 'buzz';
  /** In place of the policy's. */
  maxBytes?: Partial<ByteLimits>;
  /** In place of the policy's. */
  maxDurationSecs?: number;
  /** The upload's `Content-Type`. It only tells Markdown, CSV and JSON from other text. */
  declaredType?: string;
  /** The owner has chosen to publish a document that holds a location. It lets nothing else pass. */
  keepMetadata?: boolean;
  /** A PNG may hold one tEXt chunk with one of these keywords. Default: those of buzz's snapshots. */
  snapshotKeywords?: readonly string[];
  /** For PNG. Node's `zlib.crc32` is about ten times as fast as the default. */
  crc32?: (bytes: Uint8Array) => number;
}

/** The options as a format gets them: the policy is a value, with the caller's limits in it. */
export interface Rules extends Omit<ValidationOptions, 'maxBytes' | 'maxDurationSecs'> {
  policy: Policy;
}

/** The policy's format for a type, whether or not it is stored. */
export const formatOf = (policy: Policy, mimeType: string): Format | undefined =>
  policy.formats.find(({ types }) => types.some((type) => type.mimeType === mimeType));

export const stores = (policy: Policy, format: Format): boolean =>
  format.validate !== undefined && (policy.stores === 'all' || policy.stores.includes(format.name));
