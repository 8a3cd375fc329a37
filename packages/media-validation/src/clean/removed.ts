/** What cleaning takes out of a file, in words for its owner, with the most telling first. */
const WORDS = {
  location: 'location',
  author: 'author and copyright',
  serial_number: 'camera serial number',
  camera: 'camera model and settings',
  time: 'date and time',
  software: 'software name',
  text: 'titles and comments',
  embedded_video: 'embedded video',
  embedded_image: 'embedded preview',
  gain_map: 'HDR gain map',
  depth_map: 'depth map',
  extra_images: 'extra images',
  extra_tracks: 'extra tracks',
  colour_profile: 'colour profile',
  unapplied_profile: 'a colour profile that was not applied (colours may shift)',
  unapplied_orientation: 'an orientation that was not applied (it may look turned)',
  other: 'other metadata',
} as const;

/** The names are stable. */
export type Removed = keyof typeof WORDS;

export type NoteRemoval = (kind: Removed) => void;

export function inTellingOrder(kinds: Iterable<Removed>): Removed[] {
  const found = new Set(kinds);
  return (Object.keys(WORDS) as Removed[]).filter((kind) => found.has(kind));
}

/** Such as "location, camera serial number, embedded video". */
export function describeRemoved(kinds: Iterable<Removed>): string {
  return inTellingOrder(kinds)
    .map((kind) => WORDS[kind])
    .join(', ');
}
