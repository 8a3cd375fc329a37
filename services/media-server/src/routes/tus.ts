import { isSha256 } from '@buzz/bucket-index';
import { StoreError, UploadRefused, type Part, type PartPlace } from '@buzz/media-library';
import { createHash } from 'node:crypto';
import { accountOf } from '../access/signer.ts';
import { empty, type Answer, type Headers } from '../http/answer.ts';
import { disconnectSignal, takeBody } from '../http/body.ts';
import { headerOf, type Exchange, type RoutedExchange } from '../http/context.ts';
import { faultOf, notFound, RequestError } from '../http/errors.ts';
import { PROBLEMS } from '../http/problems.ts';
import { withProgress, type JsonAnswer, type Reports } from '../http/progress.ts';
import type { Route } from '../http/router.ts';
import { noSuchUpload, type ResumableUploads } from '../resumable/uploads.ts';
import { hashInPath } from './parameters.ts';
import { announcedTypeOf } from './preflight.ts';
import {
  checkDeclared,
  permit,
  senderOf,
  storeInTurn,
  type Permit,
  type UploadVerb,
} from './upload.ts';

const VERSION = '1.0.0';

export const TUS_OPTIONS = {
  'Tus-Version': VERSION,
  'Tus-Extension': 'creation,termination,expiration',
};

/** After these the same bytes would only be refused again, so they are not kept. */
const FINAL_STATUSES = [403, 409, 413, 415, 422];

interface Unfinished {
  permitted: Permit;
  upload: Part;
}

type TusHandler = (
  exchange: RoutedExchange,
  uploads: ResumableUploads,
  verb: UploadVerb,
) => Promise<Answer>;

/** An upload is known by its signer and its file, so a client needs no saved state to find it again. */
function whereIs({ community, signer, verb }: Permit, sha256: string): PartPlace {
  const label = createHash('sha256').update(`${signer.pubkey} ${verb} ${sha256}`).digest('hex');
  return {
    community: community.id,
    owner: signer.pubkey,
    sponsor: signer.sponsor,
    label: label.slice(0, 32),
  };
}

function wholeNumberIn(exchange: Exchange, name: string): number {
  const value = headerOf(exchange, name) ?? '';
  if (!/^\d{1,15}$/.test(value))
    throw new RequestError('bad_request', `${name} must be a whole number.`);
  return Number(value);
}

/** Clients take an offset at the end for success, so it is held one short until the file is stored. */
const standing = (upload: Part, offset: number): Headers => ({
  'Tus-Resumable': VERSION,
  'Upload-Offset': String(Math.min(offset, upload.size - 1)),
  'Upload-Length': String(upload.size),
  'Upload-Expires': new Date(upload.expiresAt * 1000).toUTCString(),
});

async function reservedAt(exchange: RoutedExchange, verb: UploadVerb): Promise<Unfinished> {
  const sha256 = hashInPath(exchange);
  const permitted = await permit(exchange, verb, sha256);
  const upload = await exchange.services.library.parts.find(whereIs(permitted, sha256));
  if (!upload) throw noSuchUpload();
  return { permitted, upload };
}

async function discard(
  { services }: Exchange,
  uploads: ResumableUploads,
  upload: Part,
): Promise<void> {
  await uploads.abort(upload);
  await services.library.parts.release(upload.id);
}

const create: TusHandler = async (exchange, uploads, verb) => {
  const permitted = await permit(exchange, verb);
  const { hashes } = permitted.signer.token;
  const sha256 = permitted.declaredHash ?? (hashes.length === 1 ? hashes[0] : undefined);
  if (!sha256 || !isSha256(sha256))
    throw new RequestError('bad_request', "Send the file's hash as X-SHA-256.");
  const size = wholeNumberIn(exchange, 'Upload-Length');
  if (size === 0) throw new RequestError('bad_request', 'An empty file goes to PUT /upload.');
  checkDeclared(exchange, permitted, { size, mimeType: announcedTypeOf(exchange) });

  const { admission, library } = exchange.services;
  return admission.reservations.run(accountOf(permitted.signer), async () => {
    const where = whereIs(permitted, sha256);
    const earlier = await library.parts.find(where);
    if (earlier && earlier.size !== size) await discard(exchange, uploads, earlier);
    const upload =
      earlier?.size === size ? earlier : await library.parts.reserve({ ...where, size });
    // Relative, so that it holds under any prefix that a proxy adds.
    return empty(201, {
      ...standing(upload, await uploads.open(upload)),
      Location: `${verb}/${sha256}`,
    });
  });
};

const inspect: TusHandler = async (exchange, uploads, verb) => {
  const { upload } = await reservedAt(exchange, verb);
  const offset = await uploads.offsetOf(upload);
  if (offset === undefined) throw noSuchUpload();
  return empty(200, standing(upload, offset));
};

/** The finished file takes the same way as the body of a PUT. */
async function store(
  exchange: RoutedExchange,
  uploads: ResumableUploads,
  { permitted, upload }: Unfinished,
  { signal, onProgress }: { signal: AbortSignal } & Pick<Reports, 'onProgress'>,
): Promise<JsonAnswer> {
  const { library } = exchange.services;
  const stored = await storeInTurn(exchange, permitted, signal, async () => {
    const body = await uploads.read(upload, signal);
    const request = {
      ...senderOf(exchange, permitted),
      body,
      signal,
      onProgress,
      declaredSize: upload.size,
      declaredType: headerOf(exchange, 'x-content-type'),
      reservation: upload.id,
    };
    const storing =
      permitted.verb === 'media' ? library.cleanAndUpload(request) : library.upload(request);
    return storing.finally(() => body.destroy());
  }).catch(async (error: unknown) => {
    const { status } = PROBLEMS[faultOf(error).code];
    if (FINAL_STATUSES.includes(status)) await discard(exchange, uploads, upload);
    // This body came from the store, so a break in it is not the sender's.
    const isBreak =
      error instanceof UploadRefused && [400, 408].includes(status) && !signal.aborted;
    throw isBreak ? new StoreError(error) : error;
  });
  // The file is stored, and what is left of its parts expires.
  await discard(exchange, uploads, upload).catch(() => undefined);
  return stored;
}

const append: TusHandler = async (exchange, uploads, verb) => {
  const reserved = await reservedAt(exchange, verb);
  const { permitted, upload } = reserved;
  if (exchange.headers['content-type'] !== 'application/offset+octet-stream')
    throw new RequestError('bad_request', 'Content-Type must be application/offset+octet-stream.');
  const from = wholeNumberIn(exchange, 'Upload-Offset');
  const signal = disconnectSignal(exchange);

  const isWhole = from >= upload.size - 1 && (await uploads.offsetOf(upload)) === upload.size;
  if (!isWhole) {
    const offset = await exchange.services.admission.parts.run(
      accountOf(permitted.signer),
      () => uploads.append(upload, from, takeBody(exchange)),
      signal,
    );
    if (offset < upload.size) return empty(204, standing(upload, offset));
  }
  const work = ({ onReceived, onProgress }: Reports): Promise<JsonAnswer> => {
    onReceived();
    return store(exchange, uploads, reserved, { signal, onProgress });
  };
  const headers = { 'Tus-Resumable': VERSION, 'Upload-Offset': String(upload.size) };
  return withProgress(exchange, work, { headers, isCleaning: verb === 'media' });
};

const cancel: TusHandler = async (exchange, uploads, verb) => {
  await discard(exchange, uploads, (await reservedAt(exchange, verb)).upload);
  return empty(204, { 'Tus-Resumable': VERSION });
};

/** tus 1.0.0, once for each of the two kinds of upload. */
export function tusRoutes(uploads: ResumableUploads): Route[] {
  const handlers: [method: string, rest: string, handle: TusHandler][] = [
    ['POST', '', create],
    ['GET', '/:sha256', inspect],
    ['PATCH', '/:sha256', append],
    ['DELETE', '/:sha256', cancel],
  ];
  return (['upload', 'media'] as const).flatMap((verb) =>
    handlers.map(([method, rest, handle]): Route => [
      method,
      [`/tus/${verb}${rest}`, `/media/tus/${verb}${rest}`],
      verb,
      (exchange) => {
        if (exchange.method === 'GET') throw notFound();
        if (headerOf(exchange, 'tus-resumable') !== VERSION)
          throw new RequestError(
            'wrong_tus_version',
            'The request names no version of tus that is spoken here.',
            TUS_OPTIONS,
          );
        return handle(exchange, uploads, verb);
      },
    ]),
  );
}
