import { KEYS, uploadRecordKey } from '@buzz/bucket-index';
import { npubEncode } from 'nostr-tools/nip19';
import { newId } from '../objects.ts';
import { publicAddress } from '../mirror/public-address.ts';
import type { Sidecar } from '../sidecar.ts';
import type { ClaimedAddress, UploadRequest } from './request.ts';

/** A wrong address in a record is worse than none, so anything doubtful records nothing. */
export function recordedAddress(claimed: ClaimedAddress = {}): { ip?: string; port?: number } {
  const ip = publicAddress(claimed.ip?.trim() ?? '');
  if (!ip) return {};
  const port = /^\s*\d+\s*$/.test(claimed.port ?? '') ? Number(claimed.port) : 0;
  return port >= 1 && port <= 65_535 ? { ip, port } : { ip };
}

interface KeyedRecord {
  key: string;
  record: object;
}

type Sender = Pick<UploadRequest, 'community' | 'uploader' | 'sponsor' | 'address'>;

function whoSent({ community, uploader, sponsor, address }: Sender, now: number): object {
  return {
    uploaded_at: Math.floor(now / 1000),
    community_id: community.id,
    community_host: new URL(community.baseUrl).host,
    uploader_id: uploader,
    uploader_npub: npubEncode(uploader),
    agent_owner_id: sponsor,
    ...recordedAddress(address),
  };
}

export function uploadRecord(
  request: Sender,
  sha256: string,
  { ext, mime_type, size }: Sidecar,
  now: number,
): KeyedRecord {
  const id = newId();
  return {
    key: uploadRecordKey(request.community.id, sha256, id),
    record: { version: 1, event_id: id, sha256, ext, mime_type, size, ...whoSent(request, now) },
  };
}

/** Of an upload that a takedown refused. */
export function attemptRecord(
  request: Sender,
  { sha256, size }: { sha256: string; size: number },
  now: number,
): KeyedRecord {
  const id = newId();
  return {
    key: KEYS.attempt.key({ sha256, id }),
    record: { version: 1, event_id: id, sha256, size, ...whoSent(request, now) },
  };
}
