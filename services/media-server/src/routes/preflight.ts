import { accountOf } from '../access/signer.ts';
import { empty, type Answer } from '../http/answer.ts';
import { headerOf, type Exchange } from '../http/context.ts';
import { notFound, RequestError } from '../http/errors.ts';
import { checkDeclared, permit, type UploadVerb } from './upload.ts';

/** Browsers label TypeScript source as a transport stream, by its extension. */
const UNTELLING_LABELS = new Set(['', 'application/octet-stream', 'video/mp2t']);

const SAME_TYPES = new Map([
  ['image/apng', 'image/png'],
  ['image/jpg', 'image/jpeg'],
  ['image/pjpeg', 'image/jpeg'],
  ['video/avi', 'video/vnd.avi'],
  ['video/x-msvideo', 'video/vnd.avi'],
  ['video/x-matroska', 'video/matroska'],
  ['video/x-m4v', 'video/mp4'],
]);

/** The type is taken on trust before an upload. The upload itself is judged by its bytes. */
export function announcedTypeOf(exchange: Exchange): string | undefined {
  const [label = ''] = (headerOf(exchange, 'x-content-type') ?? '').toLowerCase().split(/\s*;/);
  return UNTELLING_LABELS.has(label) ? undefined : (SAME_TYPES.get(label) ?? label);
}

function announcedSizeOf(exchange: Exchange): number {
  const length = headerOf(exchange, 'x-content-length');
  if (length === undefined)
    throw new RequestError('length_required', 'The request does not say how large the file is.');
  if (!/^\d+$/.test(length))
    throw new RequestError('bad_request', 'X-Content-Length must be a whole number.');
  return Number(length);
}

/** BUD-05 and BUD-06. */
export async function preflight(exchange: Exchange, verb: UploadVerb): Promise<Answer> {
  if (exchange.method !== 'HEAD') throw notFound();
  const permitted = await permit(exchange, verb);
  const size = announcedSizeOf(exchange);
  checkDeclared(exchange, permitted, { size, mimeType: announcedTypeOf(exchange) });

  const { admission, library } = exchange.services;
  const { community, signer, declaredHash: sha256 } = permitted;
  admission.uploads.check(accountOf(signer));
  // Neither the size nor the hash of a cleaned copy is known yet.
  if (verb === 'upload')
    await library.checkQuota(community.id, signer.pubkey, {
      size,
      sha256,
      sponsor: signer.sponsor,
    });
  return empty(200);
}
