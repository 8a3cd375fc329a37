// A made-up community of any size: pictures with one owner each, and five keys to a picture.
import { countdownOf, KEYS } from '@buzz/bucket-index';

export const COMMUNITY = {
  id: 'aaaaaaaa-0000-4000-8000-000000000000',
  baseUrl: 'https://a.example/media',
};
export const SIDECAR = { ext: 'jpg', mime_type: 'image/jpeg', size: 1000, claimed: true };

/** Each has a tenth of the files. The importer's came within one day, and the others' over three years. */
const OWNERS = Array.from({ length: 10 }, (_, n) => (n + 1).toString(16).repeat(64));
export const [IMPORTER = '', REGULAR = ''] = OWNERS;

const FIRST_UPLOAD_MS = Date.UTC(2022, 0, 3);
const DAY_MS = 86_400_000;
const ULID_DIGITS = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const HASH_STARTS = 2 ** 32;

function ulidDigitsOf(number: number, length: number): string {
  let digits = '';
  for (let rest = number; digits.length < length; rest = Math.floor(rest / 32))
    digits = ULID_DIGITS.charAt(rest % 32) + digits;
  return digits;
}

/** Hashes rise evenly with a file's number, so those with a given start can be told without a search. */
export class Files {
  readonly count: number;

  constructor(count: number) {
    this.count = count;
  }

  hashOf(file: number): string {
    const start = Math.floor((file / this.count) * HASH_STARTS);
    return start.toString(16).padStart(8, '0').repeat(8);
  }

  /** The first file whose hash sorts at or after these digits. */
  firstFrom(digits: string): number {
    let [low, high] = [0, this.count];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (this.hashOf(middle) >= digits) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** The owner's file that lies this far, from 0 to 1, through their uploads. */
  ownedBy(owner: string, share: number): number {
    const round = Math.floor((share * this.count) / OWNERS.length);
    return round * OWNERS.length + OWNERS.indexOf(owner);
  }

  keyOf(kind: (typeof KINDS)[number], file: number): string {
    if (kind === 'claim' || kind === 'entry') return KEYS[kind].key(this.#claimOf(file));
    return KEYS[kind].key({ community: COMMUNITY.id, sha256: this.hashOf(file), ext: SIDECAR.ext });
  }

  #claimOf(file: number): Parameters<typeof KEYS.entry.key>[0] {
    const owner = OWNERS[file % OWNERS.length] ?? '';
    const days = owner === IMPORTER ? 1 : 3 * 365;
    const time = FIRST_UPLOAD_MS + Math.floor((file / this.count) * days * DAY_MS);
    return {
      community: COMMUNITY.id,
      owner,
      sha256: this.hashOf(file),
      ext: SIDECAR.ext,
      size: String(SIDECAR.size),
      id: ulidDigitsOf(time, 10) + ulidDigitsOf(file, 16),
      countdown: countdownOf(time),
    };
  }
}

export const KINDS = ['blob', 'thumb', 'sidecar', 'claim', 'entry'] as const;

export const CONTENTS: Record<(typeof KINDS)[number], Buffer> = {
  blob: Buffer.alloc(SIDECAR.size),
  thumb: Buffer.alloc(100),
  sidecar: Buffer.from(JSON.stringify(SIDECAR)),
  claim: Buffer.alloc(0),
  entry: Buffer.from(JSON.stringify({ sidecar: SIDECAR })),
};

/** A blob that nothing holds, so that `gc` has something to find in every slice. */
export const ORPHANS = Array.from({ length: 16 }, (_, digit) =>
  KEYS.blob.key({ sha256: digit.toString(16).padEnd(63, '7') + '1', ext: 'bin' }),
);
