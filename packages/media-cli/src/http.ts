import { once } from 'node:events';
import { request as plainRequest, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { request as secureRequest } from 'node:https';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Run } from './batch.ts';
import { Failure, inWords } from './failure.ts';

/** Longer than a server may take to store a large video. */
const SILENCE_SECS = 180;
const MAX_ANSWER_BYTES = 16 * 1024 * 1024;
const MAX_REASON_LENGTH = 600;
const MAX_RETRIES = 5;
const MAX_WAIT_SECS = 90;
/** What a server says of the file itself. */
const REFUSALS = new Set([413, 415, 422]);

const HANG_UPS = ['EPIPE', 'ECONNRESET'];

export const HUNG_UP = 'hung_up';

export interface Request {
  method: 'GET' | 'HEAD' | 'PUT' | 'DELETE';
  url: URL;
  headers: OutgoingHttpHeaders;
  body?: AsyncIterable<Uint8Array>;
}

export const serverFailure = (code: string, message: string): Failure =>
  new Failure('server', { code, message });

/** Node's own client, as `fetch` reads a streamed body ahead without bound. */
async function sendOnce(
  { method, url, headers, body }: Request,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const open = url.protocol === 'https:' ? secureRequest : plainRequest;
  const request = open(url, { method, headers, signal, timeout: 1000 * SILENCE_SECS });
  request.on('timeout', () => request.destroy(new Error(`it was silent for ${SILENCE_SECS} s`)));
  // Once there is an answer, errors reach whoever reads it.
  request.on('error', () => {});
  const pieces = Readable.from(body ?? [], { objectMode: false });
  pieces.on('error', (error) => request.destroy(error)).pipe(request);
  try {
    const [answer] = (await once(request, 'response')) as [IncomingMessage];
    // A refusal may come while the body is still being sent.
    if (!request.writableEnded) answer.once('close', () => request.destroy());
    return answer;
  } catch (error) {
    if (pieces.errored) throw pieces.errored;
    if (body && HANG_UPS.some((code) => (error as NodeJS.ErrnoException).code === code)) {
      const message = `${url.origin} hung up during the upload. It may refuse a file of this size.`;
      throw serverFailure(HUNG_UP, message);
    }
    throw serverFailure('unreachable', `Cannot reach ${url.origin}: ${inWords(error)}.`);
  } finally {
    pieces.destroy();
  }
}

/** Waits as long as a busy server asks. The request is made anew each time, with a fresh token. */
export async function send(
  { output, signal }: Run,
  make: () => Promise<Request>,
): Promise<IncomingMessage> {
  for (let retries = 0; ; retries++) {
    const answer = await sendOnce(await make(), signal);
    const { statusCode, headers } = answer;
    const waitSecs = Number(
      headers['retry-after'] ?? (statusCode === 429 ? 2 ** (retries + 1) : NaN),
    );
    if (
      (statusCode !== 429 && statusCode !== 503) ||
      !(waitSecs <= MAX_WAIT_SECS) ||
      retries === MAX_RETRIES
    )
      return answer;
    answer.destroy();
    output.remark(`The server is busy. Trying again in ${waitSecs} s.`);
    await sleep(1000 * waitSecs, undefined, { signal });
  }
}

export async function* bodyOf(answer: IncomingMessage): AsyncGenerator<Uint8Array> {
  try {
    yield* answer as AsyncIterable<Uint8Array>;
  } catch (error) {
    throw serverFailure('unreachable', `The server's answer broke off: ${inWords(error)}.`);
  }
}

async function readJson<Value>(
  answer: IncomingMessage,
  schema: z.ZodType<Value>,
): Promise<Value | undefined> {
  const pieces: Uint8Array[] = [];
  let length = 0;
  for await (const piece of bodyOf(answer)) {
    length += piece.length;
    if (length > MAX_ANSWER_BYTES) return undefined;
    pieces.push(piece);
  }
  try {
    return schema.parse(JSON.parse(Buffer.concat(pieces).toString()));
  } catch {
    return undefined;
  }
}

const ErrorBody = z.object({
  error: z.string().optional(),
  message: z.string().optional(),
  code: z.string().optional(),
});

export async function demandSuccess(answer: IncomingMessage): Promise<void> {
  const { statusCode = 0, statusMessage, headers } = answer;
  if (statusCode >= 200 && statusCode < 300) return;
  const body = await readJson(answer, ErrorBody).catch(() => undefined);
  const reason = headers.location
    ? `It has moved to ${headers.location}`
    : String(body?.error ?? headers['x-reason'] ?? body?.message ?? statusMessage);
  throw new Failure(REFUSALS.has(statusCode) ? 'refused' : 'server', {
    code: body?.code ?? `http_${statusCode}`,
    message: `The server answered ${statusCode}: ${reason.slice(0, MAX_REASON_LENGTH)}`,
  });
}

export async function demandJson<Value>(
  answer: IncomingMessage,
  schema: z.ZodType<Value>,
): Promise<Value> {
  await demandSuccess(answer);
  const value = await readJson(answer, schema);
  if (value === undefined)
    throw serverFailure(
      'not_blossom',
      'The answer is not that of a Blossom server. Check --server.',
    );
  return value;
}
