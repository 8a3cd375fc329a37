import { ReportError, TokenError } from '@buzz/blossom-auth';
import {
  MirrorRefused,
  NotAdmitted,
  RequestRefused,
  StoreError,
  UploadRefused,
  type MirrorRefusalCode,
  type RequestRefusalCode,
  type UploadRefusalCode,
} from '@buzz/media-library';

const REQUEST_STATUS = {
  bad_request: 400,
  not_a_member: 403,
  members_not_set: 403,
  not_the_owner: 403,
  mirror_off: 403,
  not_found: 404,
  request_timeout: 408,
  hash_mismatch: 409,
  length_required: 411,
  body_too_large: 413,
  range_not_satisfiable: 416,
  headers_too_large: 431,
} as const;

const REFUSAL_STATUS: Record<UploadRefusalCode, number> = {
  wrong_length: 400,
  upload_stalled: 408,
  file_too_large: 413,
  too_many_pixels: 413,
  forbidden_type: 415,
  not_media: 415,
  unsupported_audio: 415,
  unsupported_codec: 415,
  unsupported_container: 415,
  unsupported_type: 415,
  malformed_file: 422,
  metadata_forbidden: 422,
  moov_not_first: 422,
  private_key: 422,
  too_complex: 422,
  truncated_file: 422,
  undecodable_image: 422,
  unexpected_structure: 422,
  video_too_long: 422,
  cannot_clean: 422,
  location_found: 422,
};

const LIBRARY_STATUS: Record<RequestRefusalCode | MirrorRefusalCode, number> = {
  unknown_cursor: 400,
  bad_url: 400,
  bad_name: 400,
  bad_until: 400,
  quota_busy: 429,
  too_many_links: 429,
  too_many_unfinished: 429,
  taken_down: 403,
  address_not_public: 403,
  too_large: 413,
  quota_exceeded: 429,
  too_many_reports: 429,
  origin_failed: 502,
};

/** A person must make room, so it is long enough that clients give up and show the reason. */
const RETRY_FULL_SECS = '3600';

type Headers = Record<string, string>;

/** A fault in the request itself, as opposed to its token, its file or the store. */
export class RequestError extends Error {
  override readonly name = 'RequestError';
  readonly code: keyof typeof REQUEST_STATUS;
  readonly headers: Headers;

  constructor(code: RequestError['code'], message: string, headers: Headers = {}) {
    super(message);
    this.code = code;
    this.headers = headers;
  }
}

/** One answer for every kind of absence, so that none can be told from another. */
export const notFound = (): RequestError =>
  new RequestError('not_found', 'There is no such file here.');

export interface ErrorAnswer {
  status: number;
  code: string;
  headers: Headers;
  body: Buffer;
}

function answer(
  status: number,
  { code, message }: { code: string; message: string },
  headers: Headers = {},
): ErrorAnswer {
  const body = Buffer.from(JSON.stringify({ error: message, code }));
  return {
    status,
    code,
    body,
    headers: {
      'Content-Type': 'application/json',
      'Content-Length': String(body.length),
      'Cache-Control': 'no-store',
      'X-Reason': message.replace(/[^ -~]/g, '?'),
      ...headers,
    },
  };
}

export function answerFor(error: unknown): ErrorAnswer {
  if (error instanceof RequestError)
    return answer(REQUEST_STATUS[error.code], error, error.headers);
  if (error instanceof TokenError) return answer(401, error, { 'WWW-Authenticate': 'Nostr' });
  if (error instanceof UploadRefused) return answer(REFUSAL_STATUS[error.code], error);
  if (error instanceof RequestRefused || error instanceof MirrorRefused) {
    const status = LIBRARY_STATUS[error.code];
    return answer(status, error, status === 429 ? { 'Retry-After': RETRY_FULL_SECS } : {});
  }
  if (error instanceof ReportError) return answer(400, error);
  if (error instanceof NotAdmitted)
    return answer(429, error, { 'Retry-After': String(error.retryAfterSecs) });
  if (error instanceof StoreError) return answer(error.code === 'store_full' ? 507 : 503, error);
  return answer(500, {
    code: 'internal_error',
    message: "The server failed. The operator's log says why.",
  });
}
