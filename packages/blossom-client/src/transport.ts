// One HTTP exchange, by `fetch` or by XMLHttpRequest, with a limit on silence.
import { blobOf, piecesOf, sizeOf, type Input } from './bytes.ts';
import { serverError, type BlossomError } from './errors.ts';

/** A server may need this many times the usual silence to store what it has received. */
const PATIENCE_AFTER_BODY = 5;
/** Small enough for a slow line to show progress within the limit on silence. */
const PIECE_BYTES = 1 << 18;

const CUT_CODES = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];
const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'connection refused',
  ENOTFOUND: 'no such host',
  EAI_AGAIN: 'its name could not be looked up',
};

export interface Exchange {
  method: 'GET' | 'HEAD' | 'PUT' | 'POST' | 'PATCH' | 'DELETE';
  url: URL;
  headers: Record<string, string>;
  body?: Input | undefined;
  signal?: AbortSignal | undefined;
  /** How many bytes of the body have left. */
  onSent?: ((bytes: number) => void) | undefined;
  /** Gets the answer's text so far, where the answer is handed over only once it has ended. */
  onHeard?: ((text: string) => void) | undefined;
}

export interface Answer {
  status: number;
  headers: Headers;
  /** Read it, or call `discard`. */
  body: AsyncIterable<Uint8Array>;
  discard: () => void;
}

export interface TransportOptions {
  /** Default: the global `fetch`, and XMLHttpRequest for bodies where it exists. */
  fetch?: typeof fetch | undefined;
  /** A request that makes no progress for so long fails as `timed_out`. Default: 60. */
  silenceSecs?: number | undefined;
}

/** Ends an exchange when its caller aborts, or when the network has been silent for too long. */
class Watchdog {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  readonly #exchange: Exchange;
  readonly #silenceSecs: number;
  readonly #forward = (): void => this.fail(this.#exchange.signal?.reason);
  #timer: number | undefined;
  #sentBytes = 0;

  constructor(exchange: Exchange, silenceSecs: number) {
    this.#exchange = exchange;
    this.#silenceSecs = silenceSecs;
    exchange.signal?.addEventListener('abort', this.#forward);
  }

  expectProgress(): void {
    const { url, body } = this.#exchange;
    const isAllSent = body !== undefined && this.#sentBytes === sizeOf(body);
    const secs = this.#silenceSecs * (isAllSent ? PATIENCE_AFTER_BODY : 1);
    const giveUp = (): void =>
      this.fail(serverError('timed_out', `${url.origin} was silent for ${secs} s.`));
    this.rest();
    if (!this.signal.aborted) this.#timer = setTimeout(giveUp, secs * 1000);
  }

  noteSent(bytes: number): void {
    if (this.signal.aborted) return;
    this.#sentBytes = bytes;
    this.#exchange.onSent?.(bytes);
    this.expectProgress();
  }

  rest(): void {
    clearTimeout(this.#timer);
  }

  /** Also drops what is left of the request or the answer. */
  fail(reason?: unknown): void {
    this.rest();
    this.#exchange.signal?.removeEventListener('abort', this.#forward);
    this.#controller.abort(reason);
  }
}

function cut({ origin }: URL): BlossomError {
  return serverError('cut', `The connection to ${origin} was cut.`);
}

/** Node says why under `cause`. Browsers tell scripts nothing. */
function networkError(url: URL, error?: unknown): BlossomError {
  let cause = (error as Error | undefined)?.cause as (Error & { code?: string }) | undefined;
  while (cause?.cause instanceof Error) cause = cause.cause;
  if (CUT_CODES.includes(cause?.code ?? '')) return cut(url);
  const why = cause ? `: ${CAUSES[cause.code ?? ''] ?? cause.message}` : '';
  return serverError('unreachable', `Cannot reach ${url.origin}${why}.`);
}

async function bodyForFetch(
  { body, headers }: Exchange,
  watchdog: Watchdog,
): Promise<RequestInit & { duplex?: 'half' }> {
  if (!body) return {};
  const size = sizeOf(body);
  const pieces = piecesOf(body, PIECE_BYTES);
  if (size <= PIECE_BYTES) {
    const { value } = await pieces.next();
    watchdog.noteSent(size);
    return { body: value ?? new Uint8Array() };
  }
  let sent = 0;
  async function pull(controller: ReadableStreamDefaultController): Promise<void> {
    try {
      const { value } = await pieces.next();
      if (!value) return controller.close();
      watchdog.noteSent((sent += value.length));
      controller.enqueue(value);
    } catch (error) {
      watchdog.fail(error);
    }
  }
  return {
    body: new ReadableStream({ pull }, { highWaterMark: 0 }),
    duplex: 'half',
    headers: { ...headers, 'Content-Length': String(size) },
    // Without these two, `fetch` keeps a copy of the whole stream in case of a redirect.
    redirect: 'error',
    window: null,
  };
}

async function byFetch(
  exchange: Exchange,
  watchdog: Watchdog,
  send: typeof fetch,
): Promise<Response> {
  const { method, url, headers } = exchange;
  const withBody = await bodyForFetch(exchange, watchdog);
  return send(url, {
    method,
    headers,
    signal: watchdog.signal,
    redirect: method === 'GET' ? 'follow' : 'manual',
    // A browser's cache would keep private files, and show deleted ones.
    cache: 'no-store',
    ...withBody,
  }).catch((error: unknown) => Promise.reject(networkError(url, error)));
}

/** In a browser, `fetch` tells nothing of an upload's progress. */
async function byXhr(exchange: Exchange, body: Input, watchdog: Watchdog): Promise<Response> {
  const blob = body instanceof Blob ? body : await blobOf(piecesOf(body));
  watchdog.signal.throwIfAborted();
  const xhr = new XMLHttpRequest();
  let hasSent = false;
  xhr.open(exchange.method, exchange.url);
  for (const [name, value] of Object.entries(exchange.headers)) xhr.setRequestHeader(name, value);
  xhr.upload.addEventListener('progress', ({ loaded }) => {
    hasSent ||= loaded > 0;
    watchdog.noteSent(loaded);
  });
  xhr.addEventListener('progress', () => {
    watchdog.expectProgress();
    exchange.onHeard?.(xhr.responseText);
  });
  watchdog.signal.addEventListener('abort', () => xhr.abort());
  await new Promise((resolve) => {
    xhr.addEventListener('loadend', resolve);
    xhr.send(blob);
  });
  if (xhr.status === 0) throw hasSent ? cut(exchange.url) : networkError(exchange.url);

  const headers = [...xhr.getAllResponseHeaders().matchAll(/^([^:\r\n]+): (.*)$/gm)].map(
    ([, name = '', value = '']): [string, string] => [name, value],
  );
  // As bytes, since text would give an answer without a type one.
  const bytes = xhr.responseText ? new TextEncoder().encode(xhr.responseText) : null;
  return new Response(bytes, { status: xhr.status, headers });
}

/** Safari cannot iterate over a stream. */
async function* bodyOf(
  { body }: Response,
  url: URL,
  watchdog: Watchdog,
): AsyncGenerator<Uint8Array, void> {
  const reader = body?.getReader();
  try {
    while (reader) {
      watchdog.expectProgress();
      const { value } = await reader.read();
      if (!value) return;
      watchdog.rest();
      yield value;
    }
  } catch {
    watchdog.signal.throwIfAborted();
    throw cut(url);
  } finally {
    watchdog.fail();
  }
}

export async function exchangeOnce(exchange: Exchange, options: TransportOptions): Promise<Answer> {
  exchange.signal?.throwIfAborted();
  const watchdog = new Watchdog(exchange, options.silenceSecs ?? 60);
  watchdog.expectProgress();
  try {
    const response = await (exchange.body && !options.fetch && 'XMLHttpRequest' in globalThis
      ? byXhr(exchange, exchange.body, watchdog)
      : byFetch(exchange, watchdog, options.fetch ?? fetch));
    watchdog.rest();
    return {
      status: response.status,
      headers: response.headers,
      body: bodyOf(response, exchange.url, watchdog),
      discard: () => watchdog.fail(),
    };
  } catch (error) {
    watchdog.fail(error);
    throw watchdog.signal.reason;
  }
}
