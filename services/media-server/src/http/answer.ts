import type { ServerResponse } from 'node:http';
import { finished, Readable } from 'node:stream';
import { pump } from './pump.ts';

export type Headers = Record<string, string>;

/** What a route answers. It is plain data, since a web `Response` costs more than a cached read. */
export interface Answer {
  status: number;
  headers: Headers;
  /** For headers that are sent often: the same, as names and values in turn, which Node writes faster. */
  headerList?: string[];
  body?: Uint8Array | Readable | undefined;
  /** Where the work goes on after the answer has begun: how it ended. */
  finalStatus?: Promise<number>;
}

export const ON_EVERY_ANSWER = {
  'Access-Control-Allow-Origin': '*',
  'Access-Control-Allow-Headers': 'Authorization, *',
  'Access-Control-Allow-Methods': 'GET, HEAD, PUT, DELETE, POST, PATCH',
  'Access-Control-Expose-Headers': 'X-Reason, *',
  'X-Content-Type-Options': 'nosniff',
};

/** A reader that takes nothing for this long is dropped. A player then asks again by range. */
const STALLED_READER_MS = 120_000;

export function empty(status: number, headers: Headers = {}): Answer {
  return { status, headers: { ...ON_EVERY_ANSWER, 'Cache-Control': 'no-store', ...headers } };
}

export function content(status: number, type: string, body: Buffer, headers?: Headers): Answer {
  const described = { 'Content-Type': type, 'Content-Length': String(body.length), ...headers };
  return { ...empty(status, described), body };
}

export const json = (status: number, value: unknown, headers?: Headers): Answer =>
  content(status, 'application/json', Buffer.from(JSON.stringify(value)), headers);

export const text = (status: number, line: string): Answer =>
  content(status, 'text/plain; charset=utf-8', Buffer.from(`${line}\n`));

/** A reader who leaves always closes the file or the connection to S3. */
export function writeAnswer(
  outgoing: ServerResponse,
  { status, headers, headerList, body }: Answer,
): void {
  outgoing.writeHead(status, headerList ?? headers);
  if (!(body instanceof Readable)) {
    outgoing.end(body);
    // Most answers fit in the system's buffer, and need no timer.
    if (outgoing.writableLength > 0) outgoing.setTimeout(STALLED_READER_MS);
    return;
  }

  if (outgoing.req.socket.destroyed) return void body.destroy();
  outgoing.setTimeout(STALLED_READER_MS);
  finished(outgoing, () => body.destroy());
  finished(body, (error) => error && outgoing.destroy());
  pump(body, outgoing);
}

/** Node 20's own `Readable.toWeb` reads a whole file ahead of a slow reader. */
function onDemand(body: Readable): ReadableStream<Uint8Array> {
  const chunks: AsyncIterator<Uint8Array> = body[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: () => void body.destroy(),
  });
}

export function toResponse({ status, headers, body }: Answer): Response {
  return new Response(body instanceof Readable ? onDemand(body) : body, { status, headers });
}
