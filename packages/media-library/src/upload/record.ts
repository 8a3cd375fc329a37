import { uploadRecordKey } from '@buzz/bucket-index';
import ipaddr from 'ipaddr.js';
import { isIP } from 'node:net';
import { npubEncode } from 'nostr-tools/nip19';
import { ulid } from 'ulid';
import type { Sidecar } from '../sidecar.ts';
import type { ClaimedAddress, UploadRequest } from './request.ts';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

function publicIp(text: string): string | undefined {
  // Node's test is the strict one: ipaddr.js also reads "1.2" and "0x7f.1".
  if (isIP(text) === 0 || text.includes('%')) return undefined;
  const address = ipaddr.process(text);
  const isRoutable = address.kind() === 'ipv4' || address.match(GLOBAL_IPV6);
  return isRoutable && address.range() === 'unicast' ? address.toString() : undefined;
}

/** A wrong address in a record is worse than none, so anything doubtful records nothing. */
export function recordedAddress(claimed: ClaimedAddress = {}): { ip?: string; port?: number } {
  const ip = publicIp(claimed.ip?.trim() ?? '');
  if (!ip) return {};
  const port = /^\s*\d+\s*$/.test(claimed.port ?? '') ? Number(claimed.port) : 0;
  return port >= 1 && port <= 65_535 ? { ip, port } : { ip };
}

export function uploadRecord(
  { community, uploader, address }: UploadRequest,
  sha256: string,
  { ext, mime_type, size }: Sidecar,
  uploadedAt: number,
): { key: string; record: object } {
  const eventId = ulid();
  return {
    key: uploadRecordKey(community.id, sha256, eventId),
    record: {
      version: 1,
      event_id: eventId,
      sha256,
      ext,
      mime_type,
      size,
      uploaded_at: uploadedAt,
      community_id: community.id,
      community_host: new URL(community.baseUrl).host,
      uploader_id: uploader,
      uploader_npub: npubEncode(uploader),
      ...recordedAddress(address),
    },
  };
}
