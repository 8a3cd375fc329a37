import { UploadRefused } from '@buzz/media-library';
import type { IncomingMessage } from 'node:http';
import { finished, PassThrough, type Readable } from 'node:stream';
import type { RoutedExchange } from './context.ts';
import { RequestError } from './errors.ts';

const MAX_JSON_BYTES = 16 * 1024;
const JSON_PATIENCE_MS = 20_000;
const QUIET_MS = 5000;
const MAX_LINGER_MS = 60_000;

async function* nothing(): AsyncGenerator<Uint8Array> {}

/** Call it when the body is wanted: a client that asked first is then told to send. */
export function takeBody({
  node,
  request,
  services,
  headers,
}: RoutedExchange): AsyncIterable<Uint8Array> {
  if (!node) return request.raw.body ?? nothing();
  if (services.ownsSockets && headers.expect?.toLowerCase() === '100-continue')
    node.outgoing.writeContinue();
  // Node's own stream, as Node 20's web streams buffer a fast sender without bound.
  return node.incoming.iterator({ destroyOnReturn: false });
}

export async function readJson(exchange: RoutedExchange): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const timer = setTimeout(() => exchange.node?.incoming.destroy(), JSON_PATIENCE_MS);
  try {
    for await (const chunk of takeBody(exchange)) {
      size += chunk.length;
      if (size > MAX_JSON_BYTES) break;
      chunks.push(chunk);
    }
    if (size <= MAX_JSON_BYTES) return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch {
    throw new RequestError('bad_request', 'The body is not JSON, or ended early.');
  } finally {
    clearTimeout(timer);
  }
  throw new RequestError('body_too_large', `The body may have at most ${MAX_JSON_BYTES} bytes.`);
}

/** Fires if the client disconnects before it has its answer. */
export function disconnectSignal({ node, request }: RoutedExchange): AbortSignal {
  if (!node) return request.raw.signal;
  const { incoming, outgoing } = node;
  const disconnect = new AbortController();
  const abort = (): void => {
    if (!outgoing.writableEnded)
      disconnect.abort(new UploadRefused({ code: 'wrong_length', message: 'The sender left.' }));
  };
  if (incoming.socket.destroyed) abort();
  else outgoing.once('close', abort);
  return disconnect.signal;
}

/**
 * Sends an answer at once, but ends it only when the request's body has been discarded. Closing a
 * socket with unread data resets it, and a client that is still sending would never see the reason.
 */
export function lingering(answer: Uint8Array, request: IncomingMessage): Readable {
  const timers = [QUIET_MS, MAX_LINGER_MS].map((ms) =>
    setTimeout(() => request.destroy(), ms).unref(),
  );
  const held = new PassThrough();
  held.write(answer);
  finished(request, () => {
    timers.forEach(clearTimeout);
    held.end();
  });
  request.on('data', () => timers[0]?.refresh()).resume();
  return held;
}
