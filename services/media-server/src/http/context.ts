import type { Admission, MediaLibrary } from '@buzz/media-library';
import type { HttpBindings } from '@hono/node-server';
import type { HonoRequest } from 'hono';
import type { IncomingHttpHeaders } from 'node:http';
import type { Logger } from 'pino';
import type { Membership } from '../access/access.ts';
import type { RequestMetrics } from '../metrics/requests.ts';
import type { ResumableUploads } from '../resumable/uploads.ts';
import type { Answer } from './answer.ts';

/** What changes how the routes behave, whether the command or another app serves them. */
export interface Switches {
  clockSkewSecs: number;
  allowsMirror: boolean;
  allowsAgents: boolean;
  convertsVideo: boolean;
  /** The headers in which a proxy gives the client's address, for upload records. */
  addressHeaders: { ip?: string | undefined; port?: string | undefined };
  /** Undefined turns the page off. Without a relay, each community's base URL decides. */
  page: { pairRelay?: string | undefined } | undefined;
}

type Limited =
  | 'uploads'
  | 'parts'
  | 'reservations'
  | 'lists'
  | 'changes'
  | 'reports'
  | 'allReports';

export interface Services {
  switches: Switches;
  library: MediaLibrary;
  membership: Membership;
  admission: Record<Limited, Admission>;
  resumable: ResumableUploads | undefined;
  metrics: RequestMetrics | undefined;
  log: Logger;
  /** True under our own listener, where no other code expects a `Response`. */
  ownsSockets: boolean;
}

/** One request, as much of it as a read needs, since the usual read goes round the router. */
export interface Exchange {
  services: Services;
  method: string;
  headers: IncomingHttpHeaders;
  /** What belongs in this request's log line. Never an address, a token, a link or a key. */
  logged: Record<string, unknown>;
}

export interface RoutedExchange extends Exchange {
  request: HonoRequest;
  /** Absent where no Node server is beneath the app, as in `app.request()`. */
  node: HttpBindings | undefined;
}

/** A value that is at hand when it is cached. A cached read that awaits nothing is a tenth faster. */
export type Eventually<Value> = Value | Promise<Value>;

export function andThen<Value, Next>(
  value: Eventually<Value>,
  use: (value: Value) => Eventually<Next>,
): Eventually<Next> {
  return value instanceof Promise ? value.then(use) : use(value);
}

export type Handler = (exchange: RoutedExchange) => Eventually<Answer>;

/** Node gives a list only for `Set-Cookie`, which no request has. */
export const headerOf = ({ headers }: Exchange, name: string): string | undefined =>
  headers[name.toLowerCase()]?.toString();
