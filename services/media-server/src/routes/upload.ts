import type { VerifiedToken } from '@buzz/blossom-auth';
import { isSha256 } from '@buzz/bucket-index';
import { type CleanedUpload, type UploadRequest, type UploadResult } from '@buzz/media-library';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { hostOfCommunity, type Community } from '../communities.ts';
import { authorize, communityToWrite } from '../http/access.ts';
import { departureOf, inviteBody } from '../http/body.ts';
import type { RequestContext } from '../http/context.ts';
import { RequestError } from '../http/errors.ts';

export type UploadVerb = 'upload' | 'media';

interface Permission {
  community: Community;
  token: VerifiedToken;
  declaredHash: string | undefined;
}

/** Everything that can be checked without the body. */
export function permit(c: RequestContext, verb: UploadVerb = 'upload'): Permission {
  const community = communityToWrite(c);
  const declaredHash = c.req.header('x-sha-256')?.toLowerCase();
  const isWellFormed = declaredHash === undefined || isSha256(declaredHash);
  const token = authorize(c, community, verb, isWellFormed ? declaredHash : undefined);
  if (!isWellFormed) throw new RequestError('bad_request', 'X-SHA-256 must be 64 hex digits.');
  return { community, declaredHash, token };
}

/** No type may be larger than this, so the body need not be asked for. */
export function checkDeclaredSize(c: RequestContext, verb: UploadVerb, size: number): void {
  const refusal = c.env.services.library.refusalByType({}, { verb, size });
  if (refusal) throw refusal;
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
  { descriptor, isNew, ...cleaning }: UploadResult | CleanedUpload,
): Response {
  const { sha256, size, type } = descriptor;
  const { uploads, uploadedBytes } = c.env.services.metrics;
  const host = hostOfCommunity(community);
  uploads.inc({ community: host, outcome: isNew ? 'new' : 'known' });
  uploadedBytes.inc({ community: host }, size);
  Object.assign(c.env.logged, { sha256, size, type });
  // A web `Response` with its stream costs a tenth of a small upload.
  const body = JSON.stringify({ ...descriptor, ...cleaning });
  const headers = { 'Content-Type': 'application/json', 'Content-Length': Buffer.byteLength(body) };
  c.env.outgoing.writeHead(isNew ? 201 : 200, headers).end(body);
  return RESPONSE_ALREADY_SENT;
}

function requestWithBody(c: RequestContext, verb: UploadVerb): UploadRequest {
  const sender = senderOf(c, permit(c, verb));
  const length = c.req.header('content-length');
  checkDeclaredSize(c, verb, Number(length ?? 0));
  return {
    ...sender,
    // Node's own stream, as Node 20's web streams buffer a fast sender without bound.
    body: c.env.incoming.iterator({ destroyOnReturn: false }),
    declaredSize: length === undefined ? undefined : Number(length),
  };
}

async function storeInTurn(
  c: RequestContext,
  { uploader, community }: UploadRequest,
  store: (signal: AbortSignal) => Promise<UploadResult>,
): Promise<Response> {
  const signal = departureOf(c);
  const inTurn = (): Promise<UploadResult> => {
    inviteBody(c);
    return store(signal);
  };
  return stored(c, community, await c.env.services.admission.uploads.run(uploader, inTurn, signal));
}

export function upload(
  c: RequestContext,
  { isMediaOnly }: { isMediaOnly: boolean },
): Promise<Response> {
  const request = { ...requestWithBody(c, 'upload'), isMediaOnly };
  return storeInTurn(c, request, () => c.env.services.library.upload(request));
}

/** BUD-05. */
export function cleanAndUpload(c: RequestContext): Promise<Response> {
  const request = requestWithBody(c, 'media');
  return storeInTurn(c, request, (signal) =>
    c.env.services.library.cleanAndUpload({ ...request, signal }),
  );
}
