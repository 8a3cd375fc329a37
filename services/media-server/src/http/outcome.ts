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

/** As pino numbers them. */
const LEVELS = { debug: 20, info: 30, error: 50 };

function levelFor(method: string, status: number): 'error' | 'info' | 'debug' {
  if (status >= 500) return 'error';
  const isRead = method === 'GET' || method === 'HEAD' || method === 'OPTIONS';
  return isRead && status < 400 ? 'debug' : 'info';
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
  metrics?.latency.observe({ route, status }, (performance.now() - startedAt) / 1000);
  const level = levelFor(method, status);
  // Asking by name takes as long as finding a cached file.
  if (log.levelVal > LEVELS[level]) return;
  const ms = Math.round(performance.now() - startedAt);
  log[level]({ method, path: loggedPath(url), status, ms, ...logged }, 'request');
}
