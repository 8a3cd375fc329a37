import type { Admission, MediaLibrary } from '@buzz/media-library';
import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import type { IncomingMessage, ServerResponse } from 'node:http';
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

/** What a read has, since it goes round the router. */
export type BareContext = Pick<RequestContext, 'env'>;

export interface App {
  fetch: (request: Request, bindings: HttpBindings) => Promise<Response>;
  /** Answers a plain request for a blob, or gives false for any other. */
  takeRead: (incoming: IncomingMessage, outgoing: ServerResponse) => boolean;
}
