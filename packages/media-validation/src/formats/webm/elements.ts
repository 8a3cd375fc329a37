// RFC 9559, section 5: the Matroska elements that we name, and the allowlist of those that stay.

export const ID = {
  ebml: 0x1a45dfa3,
  docType: 0x4282,
  segment: 0x18538067,
  seekHead: 0x114d9b74,
  info: 0x1549a966,
  timestampScale: 0x2ad7b1,
  duration: 0x4489,
  title: 0x7ba9,
  date: 0x4461,
  muxingApp: 0x4d80,
  writingApp: 0x5741,
  tracks: 0x1654ae6b,
  trackEntry: 0xae,
  trackNumber: 0xd7,
  trackUid: 0x73c5,
  trackType: 0x83,
  flagEnabled: 0xb9,
  language: 0x22b59c,
  codecId: 0x86,
  codecPrivate: 0x63a2,
  video: 0xe0,
  audio: 0xe1,
  contentEncodings: 0x6d80,
  contentEncoding: 0x6240,
  contentEncryption: 0x5035,
  cues: 0x1c53bb6b,
  cuePoint: 0xbb,
  cueTime: 0xb3,
  cueTrackPositions: 0xb7,
  cueTrack: 0xf7,
  cueClusterPosition: 0xf1,
  cluster: 0x1f43b675,
  timestamp: 0xe7,
  simpleBlock: 0xa3,
  blockGroup: 0xa0,
  block: 0xa1,
  referenceBlock: 0xfb,
  tags: 0x1254c367,
  tag: 0x7373,
  simpleTag: 0x67c8,
  tagName: 0x45a3,
  tagString: 0x4487,
  attachments: 0x1941a469,
  chapters: 0x1043a770,
} as const;

export const TRACK_TYPES = { video: 1, audio: 2 };

/** A number of up to 8 bytes, bytes of any length, text of a pattern, or more elements. */
export type Rule = 'number' | 'bytes' | RegExp | Allowlist;

export interface Allowlist {
  readonly [id: number]: Rule;
}

const numbers = (...ids: number[]): Allowlist =>
  Object.fromEntries(ids.map((id) => [id, 'number']));

const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** Default, forced and lacing flags, the frames' duration, the codec's delay and its run-up for a seek. */
const TRACK_NUMBERS = [0x88, 0x55aa, 0x9c, 0x23e383, 0x56aa, 0x56bb];

const OPUS_TRACK: Allowlist = {
  ...numbers(ID.trackNumber, ID.trackUid, ID.trackType, ...TRACK_NUMBERS),
  [ID.language]: /^und$/,
  [ID.codecId]: /^A_OPUS$/,
  [ID.codecPrivate]: 'bytes',
  // The sample rates, the channels and the bits.
  [ID.audio]: numbers(0xb5, 0x78b5, 0x9f, 0x6264),
};

/** A block, its duration, the blocks that it refers to, and the samples to drop from its end. */
const SOUND_GROUP: Allowlist = { [ID.block]: 'bytes', ...numbers(0x9b, ID.referenceBlock, 0x75a2) };

/** What a stored file may hold: Opus, and nothing else. */
export const STORED = {
  [ID.ebml]: { ...numbers(0x4286, 0x42f7, 0x42f2, 0x42f3, 0x4287, 0x4285), [ID.docType]: /^webm$/ },
  [ID.info]: {
    ...numbers(ID.timestampScale, ID.duration),
    [ID.muxingApp]: /^$/,
    [ID.writingApp]: /^$/,
  },
  [ID.tracks]: { [ID.trackEntry]: OPUS_TRACK },
  [ID.cues]: {
    [ID.cuePoint]: {
      [ID.cueTime]: 'number',
      [ID.cueTrackPositions]: numbers(ID.cueTrack, ID.cueClusterPosition),
    },
  },
  [ID.cluster]: {
    [ID.timestamp]: 'number',
    [ID.simpleBlock]: 'bytes',
    [ID.blockGroup]: SOUND_GROUP,
  },
} satisfies Allowlist;

/** What any picture or sound track needs to be decoded as before, for a file that is only stripped. */
export const ANY_TRACK: Allowlist = {
  ...OPUS_TRACK,
  // The number of kinds of additions to a block, which carry transparency and HDR, and what each is.
  0x55ee: 'number',
  0x41e4: { ...numbers(0x41f0, 0x41e7), 0x41ed: 'bytes' },
  [ID.language]: /^[a-z]{3}$/,
  [ID.codecId]: /^[AV]_[\dA-Z/_.]{1,30}$/,
  [ID.video]: {
    // Interlacing, stereo, transparency, the size, the crop, the size as shown, and a raw layout.
    ...numbers(0x9a, 0x9d, 0x53b8, 0x53c0, 0xb0, 0xba, 0x54aa, 0x54bb, 0x54cc, 0x54dd),
    ...numbers(0x54b0, 0x54ba, 0x54b2, 0x2eb524),
    // Colour, with the mastering display.
    0x55b0: { ...numbers(...range(0x55b1, 0x55bd)), 0x55d0: numbers(...range(0x55d1, 0x55da)) },
    // Projection, whose roll is how a phone's video is turned.
    0x7670: { ...numbers(0x7671, 0x7673, 0x7674, 0x7675), 0x7672: 'bytes' },
  },
  [ID.contentEncodings]: {
    [ID.contentEncoding]: {
      ...numbers(0x5031, 0x5032, 0x5033),
      0x5034: { 0x4254: 'number', 0x4255: 'bytes' },
    },
  },
};

export const groupRule = (isStored: boolean): Allowlist =>
  isStored ? SOUND_GROUP : { ...SOUND_GROUP, 0x75a1: { 0xa6: { 0xee: 'number', 0xa5: 'bytes' } } };

/** Any other element that stood twice could hold any amount. */
export const REPEATABLE = new Set<number>([
  ID.cuePoint,
  ID.simpleBlock,
  ID.blockGroup,
  ID.referenceBlock,
  ID.contentEncoding,
  0x41e4,
  0xa6,
]);
