/** What cleaning takes out of a file, in words for its owner, with the most telling first. */
const WORDS = {
  location: 'location',
  author: 'author and copyright',
  serial_number: 'camera serial number',
  camera: 'camera model and settings',
  time: 'date and time',
  software: 'software name',
  text: 'titles and comments',
  path: 'file and folder names',
  identifier: 'document ids',
  revisions: 'earlier versions',
  printer: 'printer settings',
  system_files: 'hidden system files',
  hidden_content: 'cut or erased content',
  cover_art: 'cover art',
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

/** A value that the original held, such as its coordinates. It is the file's own text: escape it. */
export interface Found {
  kind: Removed;
  value: string;
}

/** What cleaning has to tell a file's owner. */
export interface Disclosure {
  removed: Removed[];
  found: Found[];
  /** Sentences on content that stays but is easy to overlook. */
  remarks: string[];
}

/** How a cleaner tells of something that it leaves out, with its value if that is text. */
export type NoteRemoval = (kind: Removed, value?: string) => void;

const MAX_VALUES_OF_A_KIND = 5;
const MAX_VALUE_LENGTH = 200;

/** Gathers what one file held. */
export class Removals {
  readonly #values = new Map<Removed, Set<string>>();
  readonly #remarks = new Set<string>();

  readonly note: NoteRemoval = (kind, value) => {
    const values = this.#values.get(kind) ?? new Set();
    const shown = value?.trim().slice(0, MAX_VALUE_LENGTH);
    if (shown && values.size < MAX_VALUES_OF_A_KIND) values.add(shown);
    this.#values.set(kind, values);
  };

  readonly remark = (sentence: string): void => void this.#remarks.add(sentence);

  get isEmpty(): boolean {
    return this.#values.size === 0;
  }

  /** Takes in what a file inside this one held. */
  include({ removed, found, remarks }: Disclosure): void {
    for (const kind of removed) this.note(kind);
    for (const { kind, value } of found) this.note(kind, value);
    remarks.forEach(this.remark);
  }

  disclosure(): Disclosure {
    const removed = inTellingOrder(this.#values.keys());
    const found = removed.flatMap((kind) =>
      [...(this.#values.get(kind) ?? [])].map((value) => ({ kind, value })),
    );
    return { removed, found, remarks: [...this.#remarks] };
  }
}

/** Without repeats, and with what gives most away first. */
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
