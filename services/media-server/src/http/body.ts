import { UploadRefused } from '@buzz/media-library';
import type { RequestContext } from './context.ts';
import { RequestError } from './errors.ts';

const MAX_JSON_BYTES = 16 * 1024;
const JSON_PATIENCE_MS = 20_000;

/** Tells a client that asked first to send its body now. */
export function inviteBody({ env: { incoming, outgoing } }: RequestContext): void {
  if (incoming.headers.expect?.toLowerCase() === '100-continue') outgoing.writeContinue();
}

export async function readJson(c: RequestContext): Promise<unknown> {
  const { incoming } = c.env;
  const chunks: Uint8Array[] = [];
  let size = 0;
  inviteBody(c);
  const timer = setTimeout(() => incoming.destroy(), JSON_PATIENCE_MS);
  try {
    const body: AsyncIterable<Uint8Array> = incoming.iterator({ destroyOnReturn: false });
    for await (const chunk of body) {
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

/** Fires if the client goes before it has its answer. */
export function departureOf({ env: { outgoing } }: RequestContext): AbortSignal {
  const departure = new AbortController();
  outgoing.once('close', () => {
    if (!outgoing.writableEnded)
      departure.abort(new UploadRefused({ code: 'wrong_length', message: 'The sender left.' }));
  });
  return departure.signal;
}
