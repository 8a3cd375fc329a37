import type { IncomingMessage } from 'node:http';
import { finished } from 'node:stream';

const QUIET_MS = 5000;
const MAX_LINGER_MS = 60_000;

/**
 * Sends an answer at once, but ends it only when the request's body has been discarded. Closing a
 * socket with unread data resets it, and a client that is still sending would never see the reason.
 */
export function lingering(
  answer: Uint8Array,
  request: IncomingMessage,
): ReadableStream<Uint8Array> {
  const timers = [QUIET_MS, MAX_LINGER_MS].map((ms) =>
    setTimeout(() => request.destroy(), ms).unref(),
  );
  const discarded = new Promise<void>((resolve) => {
    finished(request, () => {
      timers.forEach(clearTimeout);
      resolve();
    });
  });
  request.on('data', () => timers[0]?.refresh()).resume();

  return new ReadableStream({
    start: (controller) => controller.enqueue(answer),
    pull: (controller) => discarded.then(() => controller.close()),
  });
}
