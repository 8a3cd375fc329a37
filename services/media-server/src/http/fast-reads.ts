import type { IncomingMessage, ServerResponse } from 'node:http';
import { readByLink, readFile } from '../routes/read.ts';
import { writeAnswer, type Answer } from './answer.ts';
import type { Exchange, Services } from './context.ts';
import { failureAnswer, record } from './outcome.ts';

const READ_PATH = /^(?:\/media)?\/(?:([0-9a-f]{64})(\.[\w.]*)?|s\/([\w-]+))(?:\?|$)/;

/**
 * Answers a read in its usual spelling, or gives false for any other request. The router and its
 * adapter cost more than a cached read, so this goes round them to the handlers that they call.
 */
export function takeRead(
  services: Services,
  { method, url = '', headers }: IncomingMessage,
  outgoing: ServerResponse,
): boolean {
  if ((method !== 'GET' && method !== 'HEAD') || !headers.host) return false;
  const match = READ_PATH.exec(url);
  if (!match) return false;

  const startedAt = performance.now();
  const exchange: Exchange = { services, method, headers, logged: {} };
  const send = (answer: Answer): void => {
    writeAnswer(outgoing, answer);
    record(exchange, { route: 'read', url, status: answer.status, startedAt });
  };
  const fail = (error: unknown): void => {
    if (outgoing.headersSent) outgoing.destroy();
    else send(failureAnswer(exchange, 'read', error));
  };
  try {
    const answer = match[1]
      ? readFile(exchange, match[1], match[2] ?? '')
      : readByLink(exchange, match[3] ?? '');
    if (answer instanceof Promise) answer.then(send).catch(fail);
    else send(answer);
  } catch (error) {
    fail(error);
  }
  return true;
}
