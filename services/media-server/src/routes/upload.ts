import type { VerifiedToken } from '@buzz/blossom-auth';
import { isSha256 } from '@buzz/bucket-index';
import { UploadRefused, type UploadRequest, type UploadResult } from '@buzz/media-library';
import { refusalByType } from '@buzz/media-validation';
import type { Community } from '../communities.ts';
import { authorize, communityToWrite } from '../http/access.ts';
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
function permit(c: RequestContext): Permission {
  const community = communityToWrite(c);
  const declaredHash = c.req.header('x-sha-256')?.toLowerCase();
  const isWellFormed = declaredHash === undefined || isSha256(declaredHash);
  const token = authorize(c, community, 'upload', isWellFormed ? declaredHash : undefined);
  if (!isWellFormed) throw new RequestError('bad_request', 'X-SHA-256 must be 64 hex digits.');
  return { community, declaredHash, token };
}

/** No type may be larger than this, so the body need not be asked for. */
function checkDeclaredSize(c: RequestContext, size: number): void {
  const { image, video, attachment } = c.var.services.settings.maxBytes;
  const maxBytes = Math.max(image, video, attachment);
  if (size > maxBytes) {
    throw new UploadRefused({
      code: 'file_too_large',
      message: `No file may be over ${maxBytes} bytes. Make it smaller.`,
    });
  }
}

/** BUD-06. The declared type is taken on trust here, and ignored in the upload itself. */
export function preflight(c: RequestContext): Response {
  if (c.req.method !== 'HEAD') throw notFound();
  const { token } = permit(c);
  const length = c.req.header('x-content-length');
  if (length === undefined)
    throw new RequestError('length_required', "Send the file's size as X-Content-Length.");
  if (!/^\d+$/.test(length))
    throw new RequestError('bad_request', 'X-Content-Length must be a whole number.');
  checkDeclaredSize(c, Number(length));

  const { admission, settings } = c.var.services;
  const [label = ''] = (c.req.header('x-content-type') ?? '').toLowerCase().split(/\s*;/);
  if (!UNTELLING_LABELS.has(label)) {
    const mimeType = SAME_TYPES.get(label) ?? label;
    const refusal = refusalByType({ mimeType, size: Number(length) }, settings);
    if (refusal) throw new UploadRefused(refusal);
  }
  admission.check(token.pubkey);
  return c.body(null, 200, { 'Cache-Control': 'no-store' });
}

function uploadRequest(
  c: RequestContext,
  { community, token, declaredHash }: Permission,
): UploadRequest {
  const { ipHeader, portHeader } = c.var.services.settings.records;
  const length = c.req.header('content-length');
  return {
    community,
    uploader: token.pubkey,
    // Node's own stream, as Node 20's web streams buffer a fast sender without bound.
    body: c.env.incoming.iterator({ destroyOnReturn: false }),
    declaredSize: length === undefined ? undefined : Number(length),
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

export async function upload(
  c: RequestContext,
  { isMediaOnly }: { isMediaOnly: boolean },
): Promise<Response> {
  const { admission, library } = c.var.services;
  const { incoming, outgoing } = c.env;
  const request = { ...uploadRequest(c, permit(c)), isMediaOnly };
  checkDeclaredSize(c, request.declaredSize ?? 0);

  const departure = new AbortController();
  outgoing.once('close', () => {
    if (!outgoing.writableEnded)
      departure.abort(new UploadRefused({ code: 'wrong_length', message: 'The sender left.' }));
  });
  const inTurn = (): Promise<UploadResult> => {
    if (incoming.headers.expect?.toLowerCase() === '100-continue') outgoing.writeContinue();
    return library.upload(request);
  };
  const { descriptor, isNew } = await admission.run(request.uploader, inTurn, departure.signal);

  Object.assign(c.var.logged, {
    sha256: descriptor.sha256,
    size: descriptor.size,
    type: descriptor.type,
  });
  return c.json(descriptor, isNew ? 201 : 200);
}
