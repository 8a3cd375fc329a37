import type { Store } from '@buzz/media-library';
import { pingStore } from '@buzz/media-library/upkeep';
import { text, type Answer } from '../http/answer.ts';

const REMEMBER_MS = 1000;

export const health = (): Answer => text(200, 'ok');

/** Anyone may ask, so callers share one question to the store, and its answer for a second. */
export function readinessOf(store: Store): () => Promise<Answer> {
  let answer: Promise<Answer> | undefined;
  return () =>
    (answer ??= pingStore(store)
      .then(
        () => text(200, 'ready'),
        () => text(503, 'The store is unavailable.'),
      )
      .finally(() => setTimeout(() => (answer = undefined), REMEMBER_MS).unref()));
}
