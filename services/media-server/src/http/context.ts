import type { Admission, MediaLibrary } from '@buzz/media-library';
import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import type { Logger } from 'pino';
import type { Directory } from '../communities.ts';
import type { Settings } from '../settings/settings.ts';

export interface Services {
  settings: Settings;
  library: MediaLibrary;
  admission: Admission;
  /** The current one: it is replaced on SIGHUP. */
  directory: () => Directory;
  log: Logger;
}

export interface AppEnv {
  Bindings: HttpBindings;
  Variables: {
    services: Services;
    /** What the handlers want in this request's log line. Never an address, a token or a key. */
    logged: Record<string, unknown>;
  };
}

export type RequestContext = Context<AppEnv>;
