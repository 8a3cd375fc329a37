import { put, type Stored } from '../blossom/api.ts';
import { ServerError } from '../blossom/request.ts';
import { needIdentity } from '../keys/identity.ts';
import type { Content } from './cleaner.worker.ts';

const MAX_TRIES = 5;
const MAX_WAIT_SECS = 120;

export type Report = (doing: string, fraction?: number) => void;

/** Signs and sends, and waits where the server asks for that, as it does in a large batch. */
export async function send(
  verb: 'upload' | 'media',
  content: Content,
  signal: AbortSignal,
  report: Report,
): Promise<{ owner: string; stored: Stored }> {
  report('Signing');
  const identity = await needIdentity(signal, () => report('Waiting for you to unlock your key'));
  const afterSending = verb === 'media' ? 'The server is cleaning it' : 'Storing';
  const onProgress = (fraction: number): void =>
    fraction < 1 ? report('Uploading', fraction) : report(afterSending);

  for (let tries = 1; ; tries++) {
    try {
      const stored = await put(identity, verb, content, { signal, onProgress });
      return { owner: identity.pubkey, stored };
    } catch (error) {
      const waitSecs = error instanceof ServerError ? error.retryAfterSecs : undefined;
      if (!waitSecs || waitSecs > MAX_WAIT_SECS || tries === MAX_TRIES) throw error;
      report('Waiting, as the server is busy');
      await new Promise((resolve) => setTimeout(resolve, waitSecs * 1000));
      signal.throwIfAborted();
    }
  }
}
