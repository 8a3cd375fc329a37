import { layout, testFor } from './layout.ts';

/** Every kind of key in a bucket. The first four are those of Block's buzz. */
export const KEYS = {
  blob: layout('{sha256}.{ext}'),
  thumb: layout('{sha256}.thumb.jpg'),
  sidecar: layout('_meta/{community}/{sha256}.json'),
  record: layout('_uploads/{community}/{sha256}/{id}.json'),
  /** One upload's hold on a blob. */
  claim: layout('_claims/{sha256}/{community}.{owner}.{ext}.{size}.{id}'),
  /** The same claim, as a row of its owner's list. The countdown sorts the newest first. */
  entry: layout('_lists/{community}/{owner}/{countdown}.{sha256}.{ext}.{size}.{id}'),
  /** A key whose files count against this owner's quota. It sorts ahead of the entries. */
  agent: layout('_lists/{community}/{owner}/-agents/{agent}'),
  /** Quota that is held for a resumable upload. It sorts ahead of the entries too. */
  reservation: layout('_lists/{community}/{owner}/-parts/{label}.{size}.{id}'),
  /** What has arrived of that upload. */
  part: layout('_tus/{community}_{owner}_{label}_{size}_{id}{suffix}'),
  /** What earlier releases wrote in place of an entry. */
  holding: layout('_owners/{community}/{owner}/{sha256}.{ext}.{size}.{id}'),
  /** The same claim, given up: work for a collector. */
  release: layout('_released/{community}/{owner}/{sha256}.{ext}.{size}.{id}'),
  /** A collector may be erasing this hash. */
  mark: layout('_marks/{sha256}/{id}'),
  takedown: layout('_takedowns/{sha256}/{id}.{mode}.json'),
  /** An erasure to repeat, once the uploads that raced with it are over. */
  erasure: layout('_erasing/{sha256}'),
  /** An upload of something that was taken down. */
  attempt: layout('_attempts/{sha256}/{id}.json'),
  /** This blob's bytes do not have its hash. */
  damage: layout('_damaged/{sha256}.{ext}'),
  report: layout('_reports/{sha256}/{community}.{reporter}.json'),
  /** A link for outsiders, by the hash of its secret. */
  link: layout('_links/{community}/{digest}.json'),
  /** The same link, where it can be found by its owner. */
  share: layout('_shares/{community}/{owner}/{sha256}.{digest}.{until}.json'),
  member: layout('_members/{community}/{owner}.json'),
  /** This community has had members in the bucket. */
  roster: layout('_members/{community}/listed'),
  sweep: layout('_sweep/{note}.json'),
};

/** The owner of a claim or a release whose real owner is unknown, or is not to be named. */
export const NOBODY = '0'.repeat(64);

const { blob, thumb, sidecar, ...auxiliary } = KEYS;
const AUXILIARY = Object.values(auxiliary);

/** The kind of a key, with the parts that it names. */
export type KeyClass =
  | { class: 'blob'; sha256: string; ext: string }
  | { class: 'thumb'; sha256: string }
  | { class: 'sidecar'; community: string; sha256: string }
  | { class: 'auxiliary'; community?: string; sha256?: string }
  | { class: 'unknown' };

/** Whether the text is 64 lowercase hex digits. */
export const isSha256 = testFor('sha256');
/** Whether the text can be a blob's extension, without its dot. */
export const isExtension = testFor('ext');
/** Whether the text is a lowercase UUID. */
export const isCommunityId = testFor('community');

/** Where a file's bytes are kept. Like every builder here, it throws on a part that is not canonical. */
export const blobKey = (sha256: string, ext: string): string => blob.key({ sha256, ext });

/** Where a picture's thumbnail, or a video's poster, is kept. */
export const thumbKey = (sha256: string): string => thumb.key({ sha256 });

/** Where one community keeps what it knows of a blob. */
export const sidecarKey = (community: string, sha256: string): string =>
  sidecar.key({ community, sha256 });

/** Where the record of one upload is kept. */
export const uploadRecordKey = (community: string, sha256: string, ulid: string): string =>
  KEYS.record.key({ community, sha256, id: ulid });

const LAST_MS = 9_999_999_999_999;

/** A time in Unix milliseconds, as an entry spells it. The slash gives a disk one folder for 11 days. */
export function countdownOf(unixMs: number): string {
  const digits = String(LAST_MS - Math.min(unixMs, LAST_MS)).padStart(13, '0');
  return `${digits.slice(0, 4)}/${digits.slice(4)}`;
}

/** The Unix milliseconds that `countdownOf` was given. */
export const timeOfCountdown = (countdown: string): number =>
  LAST_MS - Number(countdown.replace('/', ''));

/** Takes a sidecar's key, or the folder that it lies in. */
export function communityOfSidecars(keyOrFolder: string): string | undefined {
  const [, community = ''] = /^_meta\/([^/]*)\//.exec(keyOrFolder) ?? [];
  return isCommunityId(community) ? community : undefined;
}

/** Only the spellings that the builders above make are known. */
export function classifyKey(key: string): KeyClass {
  const asBlob = blob.parse(key);
  if (asBlob) return { class: 'blob', sha256: asBlob.sha256, ext: asBlob.ext };

  const asThumb = thumb.parse(key);
  if (asThumb) return { class: 'thumb', sha256: asThumb.sha256 };

  const asSidecar = sidecar.parse(key);
  if (asSidecar)
    return { class: 'sidecar', community: asSidecar.community, sha256: asSidecar.sha256 };

  for (const { parse } of AUXILIARY) {
    const parts: { sha256?: string; community?: string; note?: string } | undefined = parse(key);
    if (!parts) continue;
    const { sha256, community } = parts;
    const known: KeyClass = { class: 'auxiliary' };
    if (community) known.community = community;
    if (sha256) known.sha256 = sha256;
    return known;
  }
  return { class: 'unknown' };
}
