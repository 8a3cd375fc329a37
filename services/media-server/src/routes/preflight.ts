import type { RequestContext } from '../http/context.ts';
import { notFound, RequestError } from '../http/errors.ts';
import { checkDeclaredSize, permit, type UploadVerb } from './upload.ts';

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

function declaredSizeOf(c: RequestContext): number {
  const length = c.req.header('x-content-length');
  if (length === undefined)
    throw new RequestError('length_required', "Send the file's size as X-Content-Length.");
  if (!/^\d+$/.test(length))
    throw new RequestError('bad_request', 'X-Content-Length must be a whole number.');
  return Number(length);
}

/** BUD-05 and BUD-06. The declared type is taken on trust here, and ignored in the upload itself. */
export async function preflight(c: RequestContext, verb: UploadVerb): Promise<Response> {
  if (c.req.method !== 'HEAD') throw notFound();
  const { community, token, declaredHash } = permit(c, verb);
  const size = declaredSizeOf(c);
  checkDeclaredSize(c, verb, size);

  const { admission, library } = c.env.services;
  const [label = ''] = (c.req.header('x-content-type') ?? '').toLowerCase().split(/\s*;/);
  if (!UNTELLING_LABELS.has(label)) {
    const mimeType = SAME_TYPES.get(label) ?? label;
    const refusal = library.refusalByType(community, { verb, mimeType, size });
    if (refusal) throw refusal;
  }
  admission.uploads.check(token.pubkey);
  // Neither the size nor the hash of a cleaned copy is known yet.
  if (verb === 'upload')
    await library.checkQuota(community.id, token.pubkey, { size, sha256: declaredHash });
  return c.body(null, 200, { 'Cache-Control': 'no-store' });
}
