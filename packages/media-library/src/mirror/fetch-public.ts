import type { IncomingMessage } from 'node:http';
import { demandProgress } from '../upload/progress.ts';
import { UploadRefused } from '../upload/request.ts';
import { follow } from './follow.ts';
import { systemNetwork, type MirrorNetwork } from './dial.ts';
import { MirrorRefused } from '../refused.ts';

export type { MirrorNetwork } from './dial.ts';
export { MirrorRefused, type MirrorRefusalCode } from '../refused.ts';

const ANSWER_SECS = 30;
const BODY_MINUTES = 15;
/** How long the origin may take over 4 KiB. */
const PATIENCE_MS = 15_000;

interface FetchOptions {
  maxBytes: number;
  /** Ends the fetch, which then throws the signal's reason. */
  signal?: AbortSignal | undefined;
  network?: MirrorNetwork | undefined;
}

interface PublicBlob {
  /** Throws `MirrorRefused` too: whoever reads it should pass that on. */
  body: AsyncIterable<Uint8Array>;
  declaredSize: number | undefined;
  /** Drops the connection. Call it in any case, since the body may never be read. */
  close(this: void): void;
}

/** Fetches a URL that a stranger chose, from public addresses only. Rejects with `MirrorRefused`. */
export async function fetchPublic(url: string, options: FetchOptions): Promise<PublicBlob> {
  const { maxBytes, signal: callerSignal, network = systemNetwork } = options;
  callerSignal?.throwIfAborted();
  const ending = new AbortController();
  const { signal } = ending;
  const close = (): void => ending.abort();
  callerSignal?.addEventListener('abort', () => ending.abort(callerSignal.reason), { signal });

  let timer: NodeJS.Timeout | undefined;
  signal.addEventListener('abort', () => clearTimeout(timer));
  const setDeadline = (ms: number, message: string): void => {
    clearTimeout(timer);
    timer = setTimeout(() => ending.abort(new MirrorRefused('origin_failed', message)), ms);
  };
  // Whatever ended the fetch first is the cause, and the broken socket only its effect.
  const fail = (error: unknown): never => {
    ending.abort(error);
    throw signal.reason;
  };

  async function* read(response: IncomingMessage): AsyncGenerator<Uint8Array> {
    let size = 0;
    try {
      for await (const chunk of demandProgress(response, PATIENCE_MS)) {
        size += chunk.length;
        if (size > maxBytes) throw tooLarge(maxBytes);
        yield chunk;
      }
      signal.throwIfAborted();
    } catch (error) {
      fail(error instanceof MirrorRefused ? error : brokenBody(error));
    } finally {
      close();
    }
  }

  try {
    setDeadline(ANSWER_SECS * 1000, `The origin did not answer within ${ANSWER_SECS} s.`);
    const response = await follow(url, network, signal);
    const declaredSize = checkAnswer(response, maxBytes);
    setDeadline(
      BODY_MINUTES * 60_000,
      `The origin took more than ${BODY_MINUTES} minutes to send the file.`,
    );
    return { body: read(response), declaredSize, close };
  } catch (error) {
    return fail(error);
  }
}

/** Gives the declared size of an answer whose body is the file itself. */
function checkAnswer(
  { statusCode, headers }: IncomingMessage,
  maxBytes: number,
): number | undefined {
  if (statusCode !== 200) {
    throw new MirrorRefused('origin_failed', `The origin answered with status ${statusCode}.`);
  }
  const codings = `${headers['content-encoding'] ?? ''},${headers['transfer-encoding'] ?? ''}`;
  if (!codings.split(',').every((coding) => /^\s*(identity|chunked)?\s*$/i.test(coding))) {
    const message = 'The origin compressed the file, though it was asked not to.';
    throw new MirrorRefused('origin_failed', message);
  }
  if (headers['content-length'] === undefined) return undefined;
  const declaredSize = Number(headers['content-length']);
  if (declaredSize > maxBytes) throw tooLarge(maxBytes);
  return declaredSize;
}

function tooLarge(maxBytes: number): MirrorRefused {
  return new MirrorRefused('too_large', `The file is larger than the limit of ${maxBytes} bytes.`);
}

function brokenBody(cause: unknown): MirrorRefused {
  const hasStalled = cause instanceof UploadRefused && cause.code === 'upload_stalled';
  const message = `The origin ${hasStalled ? 'stalled' : 'broke off'} before the end of the file.`;
  return new MirrorRefused('origin_failed', message, { cause });
}
