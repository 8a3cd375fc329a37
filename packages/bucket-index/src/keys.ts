import { layout, testFor } from './layout.ts';

/** Every kind of key in a bucket. The first four are buzz's. */
export const KEYS = {
  blob: layout('{sha256}.{ext}'),
  thumb: layout('{sha256}.thumb.jpg'),
  sidecar: layout('_meta/{community}/{sha256}.json'),
  record: layout('_uploads/{community}/{sha256}/{id}.json'),
  /** One upload's hold on a blob. */
  claim: layout('_claims/{sha256}/{community}.{owner}.{ext}.{size}.{id}'),
  /** The same claim, where it can be found by its owner. */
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
};

const { blob, thumb, sidecar, ...auxiliary } = KEYS;
const AUXILIARY = Object.values(auxiliary);

export type KeyClass =
  | { class: 'blob'; sha256: string; ext: string }
  | { class: 'thumb'; sha256: string }
  | { class: 'sidecar'; community: string; sha256: string }
  | { class: 'auxiliary'; community?: string; sha256: string }
  | { class: 'unknown' };

export const isSha256 = testFor('sha256');
export const isExtension = testFor('ext');
export const isCommunityId = testFor('community');

export const blobKey = (sha256: string, ext: string): string => blob.key({ sha256, ext });

export const thumbKey = (sha256: string): string => thumb.key({ sha256 });

export const sidecarKey = (community: string, sha256: string): string =>
  sidecar.key({ community, sha256 });

export const uploadRecordKey = (community: string, sha256: string, ulid: string): string =>
  KEYS.record.key({ community, sha256, id: ulid });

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
    const parts: { sha256: string; community?: string } | undefined = parse(key);
    if (!parts) continue;
    const { sha256, community } = parts;
    return { class: 'auxiliary', ...(community && { community }), sha256 };
  }
  return { class: 'unknown' };
}
