import type { Admission, MediaLibrary } from '@buzz/media-library';
import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import type { Logger } from 'pino';
import type { Directory } from '../communities.ts';
import type { RequestMetrics } from '../metrics/requests.ts';
import type { Settings } from '../settings/settings.ts';

export interface Services {
  settings: Settings;
  library: MediaLibrary;
  admission: Record<'uploads' | 'lists' | 'reportsByKey' | 'reportsByCommunity', Admission>;
  /** The current one: it is replaced on SIGHUP. */
  directory: () => Directory;
  isReady: () => Promise<boolean>;
  metrics: RequestMetrics;
  log: Logger;
}

/** Bindings and not variables, which would take a middleware and a copy on every use. */
export interface Exchange extends HttpBindings {
  services: Services;
  /** The label of this request in the metrics. */
  route: string;
  /** What the handlers want in this request's log line. Never an address, a token or a key. */
  logged: Record<string, unknown>;
}

export type RequestContext = Context<{ Bindings: Exchange }>;

export type App = (request: Request, bindings: HttpBindings) => Promise<Response>;
