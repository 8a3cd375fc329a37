import { pingStore } from '@buzz/media-library/upkeep';
import type { Store } from '@buzz/media-library';

const REMEMBER_MS = 1000;

/** Anyone may ask, so callers share one question to the store, and its answer for a second. */
export function readinessOf(store: Store): () => Promise<boolean> {
  let answer: Promise<boolean> | undefined;
  return () =>
    (answer ??= pingStore(store)
      .then(
        () => true,
        () => false,
      )
      .finally(() => setTimeout(() => (answer = undefined), REMEMBER_MS).unref()));
}

function say(status: number, text: string): Response {
  const headers = { 'Content-Type': 'text/plain; charset=utf-8', 'Cache-Control': 'no-store' };
  return new Response(`${text}\n`, { status, headers });
}

export const health = (): Response => say(200, 'ok');

export async function readiness(isReady: () => Promise<boolean>): Promise<Response> {
  return (await isReady()) ? say(200, 'ready') : say(503, 'The store is unavailable.');
}
