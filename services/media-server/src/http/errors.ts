import { ReportError, TokenError } from '@buzz/blossom-auth';
import {
  ConversionInterrupted,
  MirrorRefused,
  NotAdmitted,
  RequestRefused,
  StoreError,
  UploadRefused,
} from '@buzz/media-library';
import { escapeToBuffer } from 'hono/utils/html';
import { content, json, type Answer, type Headers } from './answer.ts';
import { PROBLEMS, WITHOUT_FFMPEG, type Code } from './problems.ts';

/** A fault in the request itself, as opposed to its token, its file or the store. */
export class RequestError extends Error {
  override readonly name = 'RequestError';
  readonly code: Code;
  readonly headers: Headers;

  constructor(code: Code, problem: string, headers: Headers = {}) {
    super(problem);
    this.code = code;
    this.headers = headers;
  }
}

/** One answer for every kind of absence, so that none can be told from another. */
export const notFound = (): RequestError =>
  new RequestError('not_found', 'There is no such file here.');

export const wrongOffset = (): RequestError =>
  new RequestError('wrong_offset', 'The upload is at another offset.');

const EXPECTED = [
  RequestError,
  TokenError,
  ReportError,
  UploadRefused,
  RequestRefused,
  MirrorRefused,
  NotAdmitted,
  StoreError,
];

/** What a client may be told of an error. The message of an unexpected one could hold anything. */
export function faultOf(error: unknown): { code: Code; message: string } {
  for (const kind of EXPECTED) if (error instanceof kind) return error;
  if (error instanceof ConversionInterrupted)
    return { code: error.code, message: "The server's converter was stopped." };
  return { code: 'internal_error', message: 'The server failed.' };
}

function headersFor(error: unknown, code: Code): Headers {
  const { status, retryAfterSecs } = PROBLEMS[code];
  const waitSecs = error instanceof NotAdmitted ? error.retryAfterSecs : retryAfterSecs;
  return {
    'X-Error-Code': code,
    ...(status === 401 && { 'WWW-Authenticate': 'Nostr' }),
    ...(waitSecs !== undefined && { 'Retry-After': String(waitSecs) }),
    ...(error instanceof RequestError && error.headers),
  };
}

export function errorBody(
  error: unknown,
  { isCleaning = false } = {},
): { error: string; code: Code; problem: string; advice: string | undefined } {
  const { code, message: problem } = faultOf(error);
  const { advice: usual, adviceAfterCleaning = usual } = PROBLEMS[code];
  const lacksFfmpeg = error instanceof UploadRefused && error.needs === 'ffmpeg';
  const advice = lacksFfmpeg ? WITHOUT_FFMPEG : isCleaning ? adviceAfterCleaning : usual;
  return { error: advice ? `${problem} ${advice}` : problem, code, problem, advice };
}

export function errorAnswer(error: unknown, options?: { isCleaning: boolean }): Answer {
  const body = errorBody(error, options);
  const reason = body.error.replace(/[^ -~]/g, '?');
  return json(PROBLEMS[body.code].status, body, {
    'X-Reason': reason,
    ...headersFor(error, body.code),
  });
}

const FOR_VISITORS: Partial<Record<number, [title: string, explanation: string]>> = {
  401: ['This file is for members', 'Ask its sender for a link that is made for sharing.'],
  404: [
    'There is nothing at this link',
    'The link may have expired, or the file may have been deleted. Ask its sender for a new one.',
  ],
};

/** The same error for a person who has followed a link in a browser. */
export function errorPage(error: unknown): Answer {
  const { code, error: reason } = errorBody(error);
  const { status, headers } = errorAnswer(error);
  const [title, explanation] = FOR_VISITORS[status] ?? ['This file cannot be opened', reason];
  const escaped: [string] = [''];
  escapeToBuffer(explanation, escaped);
  const page = `<!doctype html>
    <html lang="en">
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <meta name="color-scheme" content="light dark" />
      <title>${title}</title>
      <main style="font: 1.1rem/1.5 system-ui; max-width: 32rem; margin: 20vh auto; padding: 1rem">
        <h1>${title}</h1>
        <p>${escaped[0]}</p>
      </main>
    </html>`;
  return content(status, 'text/html; charset=utf-8', Buffer.from(page), {
    ...headersFor(error, code),
    'X-Reason': headers['X-Reason'] ?? '',
    'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'",
  });
}
