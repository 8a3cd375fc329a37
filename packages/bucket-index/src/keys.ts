const SHA256 = '[0-9a-f]{64}';
const EXTENSION = '[0-9A-Za-z]{1,8}';
const COMMUNITY = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const ULID = '[0-9A-HJKMNP-TV-Z]{26}';

const whole = (pattern: string): RegExp => new RegExp(`^${pattern}$`);

const PARTS = {
  hash: whole(SHA256),
  extension: whole(EXTENSION),
  community: whole(COMMUNITY),
  ULID: whole(ULID),
};
const BLOB_KEY = whole(`(${SHA256})\\.(${EXTENSION})`);
const THUMB_KEY = whole(`(${SHA256})\\.thumb\\.jpg`);
const SIDECAR_KEY = whole(`_meta/(${COMMUNITY})/(${SHA256})\\.json`);
const UPLOAD_RECORD_KEY = whole(`_uploads/(${COMMUNITY})/(${SHA256})/${ULID}\\.json`);

export type KeyClass =
  | { class: 'blob'; sha256: string; ext: string }
  | { class: 'thumb'; sha256: string }
  | { class: 'sidecar'; community: string; sha256: string }
  | { class: 'auxiliary'; community: string; sha256: string }
  | { class: 'unknown' };

export const isSha256 = (text: string): boolean => PARTS.hash.test(text);
export const isExtension = (text: string): boolean => PARTS.extension.test(text);
export const isCommunityId = (text: string): boolean => PARTS.community.test(text);

function checked(part: keyof typeof PARTS, text: string): string {
  if (!PARTS[part].test(text)) {
    throw new RangeError(`${JSON.stringify(text)} is not a canonical ${part}.`);
  }
  return text;
}

export function blobKey(sha256: string, ext: string): string {
  return `${checked('hash', sha256)}.${checked('extension', ext)}`;
}

export function thumbKey(sha256: string): string {
  return `${checked('hash', sha256)}.thumb.jpg`;
}

export function sidecarKey(community: string, sha256: string): string {
  return `_meta/${checked('community', community)}/${checked('hash', sha256)}.json`;
}

export function uploadRecordKey(community: string, sha256: string, ulid: string): string {
  const folder = `_uploads/${checked('community', community)}/${checked('hash', sha256)}`;
  return `${folder}/${checked('ULID', ulid)}.json`;
}

/** Only the spellings that the builders above make are known. */
export function classifyKey(key: string): KeyClass {
  const [, blobHash, ext] = BLOB_KEY.exec(key) ?? [];
  if (blobHash && ext) return { class: 'blob', sha256: blobHash, ext };

  const [, thumbHash] = THUMB_KEY.exec(key) ?? [];
  if (thumbHash) return { class: 'thumb', sha256: thumbHash };

  const sidecar = SIDECAR_KEY.exec(key);
  const [, community, sha256] = sidecar ?? UPLOAD_RECORD_KEY.exec(key) ?? [];
  if (community && sha256) return { class: sidecar ? 'sidecar' : 'auxiliary', community, sha256 };

  return { class: 'unknown' };
}
