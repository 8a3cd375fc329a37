import { isSha256 } from '@buzz/bucket-index';
import type { CleanedUpload, Community, UploadRequest, UploadResult } from '@buzz/media-library';
import { communityToWrite, requireRole } from '../access/access.ts';
import { accountOf, signerOf, type TokenSigner } from '../access/signer.ts';
import { hostOfCommunity } from '../communities.ts';
import type { Answer } from '../http/answer.ts';
import { disconnectSignal, takeBody } from '../http/body.ts';
import { headerOf, type Exchange, type RoutedExchange } from '../http/context.ts';
import { RequestError } from '../http/errors.ts';
import { withProgress, type JsonAnswer, type Reports } from '../http/progress.ts';

/** `upload` stores the exact bytes, and `media` a cleaned copy. */
export type UploadVerb = 'upload' | 'media';

export interface Permit {
  verb: UploadVerb;
  community: Community;
  signer: TokenSigner;
  declaredHash: string | undefined;
}

/** Everything that can be checked without the body. */
export async function permit(
  exchange: Exchange,
  verb: UploadVerb,
  declaredHash = headerOf(exchange, 'x-sha-256')?.toLowerCase(),
): Promise<Permit> {
  const community = await communityToWrite(exchange);
  const isWellFormed = declaredHash === undefined || isSha256(declaredHash);
  const signer = signerOf(exchange, community, verb, isWellFormed ? declaredHash : undefined);
  await requireRole(exchange, community, signer, 'member');
  if (!isWellFormed) throw new RequestError('bad_request', 'X-SHA-256 must be 64 hex digits.');
  return { verb, community, signer, declaredHash };
}

/** Refuses what its size alone rules out, or its size and its type, without asking for the body. */
export function checkDeclared(
  { services: { library } }: Exchange,
  { community, verb }: Permit,
  file: { size: number; mimeType?: string | undefined },
): void {
  const refusal = library.refusalByType(community, { verb, ...file });
  if (refusal) throw refusal;
}

/** All of an upload but its bytes. */
export function senderOf(
  exchange: Exchange,
  { community, signer: { pubkey, sponsor, token }, declaredHash }: Permit,
  onReceived?: () => void,
): Omit<UploadRequest, 'body'> {
  const { ip, port } = exchange.services.switches.addressHeaders;
  return {
    community,
    uploader: pubkey,
    sponsor,
    name: token.name,
    keepMetadata: token.keepMetadata,
    address: { ip: ip && headerOf(exchange, ip), port: port && headerOf(exchange, port) },
    authorize(body) {
      if (declaredHash !== undefined && declaredHash !== body.sha256) {
        throw new RequestError(
          'hash_mismatch',
          `X-SHA-256 differs from the body, whose hash is ${body.sha256}.`,
        );
      }
      token.confirmBody(body);
      onReceived?.();
    },
  };
}

/** Stores in the signer's turn, and gives the answer's status and descriptor. */
export async function storeInTurn(
  { services: { admission, metrics }, logged }: Exchange,
  { community, signer }: Permit,
  signal: AbortSignal,
  store: () => Promise<UploadResult | CleanedUpload>,
): Promise<JsonAnswer> {
  const { descriptor, isNew, ...more } = await admission.uploads.run(
    accountOf(signer),
    store,
    signal,
  );
  const { sha256, size, type } = descriptor;
  metrics?.uploads.inc({ community: hostOfCommunity(community), outcome: isNew ? 'new' : 'known' });
  metrics?.uploadedBytes.inc({ community: hostOfCommunity(community) }, size);
  Object.assign(logged, { sha256, size, type });
  return { status: isNew ? 201 : 200, body: { ...descriptor, ...more } };
}

/** BUD-02, and with the verb `media` BUD-05. */
export async function upload(
  exchange: RoutedExchange,
  verb: UploadVerb,
  { isMediaOnly = false } = {},
): Promise<Answer> {
  const permitted = await permit(exchange, verb);
  const { 'content-length': length, 'content-type': declaredType } = exchange.headers;
  const declaredSize = length === undefined ? undefined : Number(length);
  checkDeclared(exchange, permitted, { size: declaredSize ?? 0 });

  const { library } = exchange.services;
  const signal = disconnectSignal(exchange);
  const work = ({ onReceived, onProgress }: Reports): Promise<JsonAnswer> =>
    storeInTurn(exchange, permitted, signal, () => {
      const sender = senderOf(exchange, permitted, onReceived);
      const request = { ...sender, body: takeBody(exchange), declaredSize, declaredType, signal };
      return verb === 'media'
        ? library.cleanAndUpload({ ...request, onProgress })
        : library.upload({ ...request, isMediaOnly });
    });
  return withProgress(exchange, work, { isCleaning: verb === 'media' });
}
