import { isSha256 } from '@buzz/bucket-index';
import { StoreError } from '@buzz/media-library';
import { causeOf } from '../storage.ts';
import type { Answer } from './answer.ts';
import type { Exchange } from './context.ts';
import { errorAnswer, errorPage, faultOf } from './errors.ts';

export function noteFailure({ services, logged }: Exchange, error: unknown): void {
  const { code } = faultOf(error);
  services.metrics?.refusals.inc({ code });
  logged['code'] = code;
  if (error instanceof StoreError) logged['cause'] = causeOf(error);
  if (code === 'internal_error' || code === 'conversion_interrupted') logged['err'] = error;
}

/** `route` is the name of the route that failed. */
export function failureAnswer(exchange: Exchange, route: string, error: unknown): Answer {
  noteFailure(exchange, error);
  const isBrowsing = exchange.method === 'GET' && exchange.headers.accept?.includes('text/html');
  return isBrowsing ? errorPage(error) : errorAnswer(error, { isCleaning: route === 'media' });
}

function levelFor(method: string, status: number): 'error' | 'info' | 'debug' {
  if (status >= 500) return 'error';
  return status >= 400 || !['GET', 'HEAD', 'OPTIONS'].includes(method) ? 'info' : 'debug';
}

/** The log holds no user's key, no link's secret, and no query. */
const loggedPath = (url: string): string =>
  (URL.parse(url, 'http://host')?.pathname ?? '')
    .replace(/\/(list|members)\/.*/i, '/$1/{pubkey}')
    .replace(/[\w-]{20,}/g, (word) => (isSha256(word) ? word : '{secret}'));

export interface Outcome {
  route: string;
  url: string;
  status: number;
  /** By `performance.now()`. */
  startedAt: number;
}

/** Puts a request in the metrics and the log. */
export function record(
  { services: { log, metrics }, method, logged }: Exchange,
  { route, url, status, startedAt }: Outcome,
): void {
  const ms = performance.now() - startedAt;
  metrics?.latency.observe({ route, status }, ms / 1000);
  const level = levelFor(method, status);
  if (log.isLevelEnabled(level))
    log[level]({ method, path: loggedPath(url), status, ms: Math.round(ms), ...logged }, 'request');
}
