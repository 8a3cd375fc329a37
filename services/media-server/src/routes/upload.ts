import type { VerifiedToken } from '@buzz/blossom-auth';
import { isSha256 } from '@buzz/bucket-index';
import { UploadRefused, type UploadRequest, type UploadResult } from '@buzz/media-library';
import { refusalByType } from '@buzz/media-validation';
import { hostOfCommunity, type Community } from '../communities.ts';
import { authorize, communityToWrite } from '../http/access.ts';
import { departureOf, inviteBody } from '../http/body.ts';
import type { RequestContext } from '../http/context.ts';
import { notFound, RequestError } from '../http/errors.ts';

/** Browsers label TypeScript source as a transport stream, by its extension. */
const UNTELLING_LABELS = new Set(['', 'application/octet-stream', 'video/mp2t']);

const SAME_TYPES = new Map([
  ['image/apng', 'image/png'],
  ['image/jpg', 'image/jpeg'],
  ['image/pjpeg', 'image/jpeg'],
  ['video/x-m4v', 'video/mp4'],
]);

interface Permission {
  community: Community;
  token: VerifiedToken;
  declaredHash: string | undefined;
}

/** Everything that can be checked without the body. */
export function permit(c: RequestContext): Permission {
  const community = communityToWrite(c);
  const declaredHash = c.req.header('x-sha-256')?.toLowerCase();
  const isWellFormed = declaredHash === undefined || isSha256(declaredHash);
  const token = authorize(c, community, 'upload', isWellFormed ? declaredHash : undefined);
  if (!isWellFormed) throw new RequestError('bad_request', 'X-SHA-256 must be 64 hex digits.');
  return { community, declaredHash, token };
}

/** No type may be larger than this, so the body need not be asked for. */
function checkDeclaredSize(c: RequestContext, size: number): void {
  const { image, video, attachment } = c.env.services.settings.maxBytes;
  const maxBytes = Math.max(image, video, attachment);
  if (size > maxBytes) {
    throw new UploadRefused({
      code: 'file_too_large',
      message: `No file may be over ${maxBytes} bytes. Make it smaller.`,
    });
  }
}

/** BUD-06. The declared type is taken on trust here, and ignored in the upload itself. */
export async function preflight(c: RequestContext): Promise<Response> {
  if (c.req.method !== 'HEAD') throw notFound();
  const { community, token, declaredHash } = permit(c);
  const length = c.req.header('x-content-length');
  if (length === undefined)
    throw new RequestError('length_required', "Send the file's size as X-Content-Length.");
  if (!/^\d+$/.test(length))
    throw new RequestError('bad_request', 'X-Content-Length must be a whole number.');
  checkDeclaredSize(c, Number(length));

  const { admission, library, settings } = c.env.services;
  const [label = ''] = (c.req.header('x-content-type') ?? '').toLowerCase().split(/\s*;/);
  if (!UNTELLING_LABELS.has(label)) {
    const mimeType = SAME_TYPES.get(label) ?? label;
    const refusal = refusalByType({ mimeType, size: Number(length) }, settings);
    if (refusal) throw new UploadRefused(refusal);
  }
  admission.uploads.check(token.pubkey);
  await library.checkQuota(community.id, token.pubkey, {
    size: Number(length),
    sha256: declaredHash,
  });
  return c.body(null, 200, { 'Cache-Control': 'no-store' });
}

/** All of an upload but its bytes. */
export function senderOf(
  c: RequestContext,
  { community, token, declaredHash }: Permission,
): Omit<UploadRequest, 'body'> {
  const { ipHeader, portHeader } = c.env.services.settings.records;
  return {
    community,
    uploader: token.pubkey,
    address: {
      ip: ipHeader && c.req.header(ipHeader),
      port: portHeader && c.req.header(portHeader),
    },
    authorize(body) {
      if (declaredHash !== undefined && declaredHash !== body.sha256) {
        throw new RequestError(
          'hash_mismatch',
          `X-SHA-256 differs from the body, whose hash is ${body.sha256}.`,
        );
      }
      token.confirmBody(body);
    },
  };
}

export function stored(
  c: RequestContext,
  community: UploadRequest['community'],
  { descriptor, isNew }: UploadResult,
): Response {
  const { sha256, size, type } = descriptor;
  const { uploads, uploadedBytes } = c.env.services.metrics;
  const host = hostOfCommunity(community);
  uploads.inc({ community: host, outcome: isNew ? 'new' : 'known' });
  uploadedBytes.inc({ community: host }, size);
  Object.assign(c.env.logged, { sha256, size, type });
  return c.json(descriptor, isNew ? 201 : 200);
}

export async function upload(
  c: RequestContext,
  { isMediaOnly }: { isMediaOnly: boolean },
): Promise<Response> {
  const { admission, library } = c.env.services;
  const length = c.req.header('content-length');
  const request: UploadRequest = {
    ...senderOf(c, permit(c)),
    // Node's own stream, as Node 20's web streams buffer a fast sender without bound.
    body: c.env.incoming.iterator({ destroyOnReturn: false }),
    declaredSize: length === undefined ? undefined : Number(length),
    isMediaOnly,
  };
  checkDeclaredSize(c, request.declaredSize ?? 0);

  const inTurn = (): Promise<UploadResult> => {
    inviteBody(c);
    return library.upload(request);
  };
  const result = await admission.uploads.run(request.uploader, inTurn, departureOf(c));
  return stored(c, request.community, result);
}
