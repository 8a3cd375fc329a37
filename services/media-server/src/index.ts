import type { AdmissionLimits, Community, MediaLibrary, Role } from '@buzz/media-library';
import type { Hono } from 'hono';
import { pino, type Logger } from 'pino';
import type { Services, Switches } from './http/context.ts';
import { admissionFor, DEFAULT_SWITCHES, DEFAULT_UPLOAD_LIMITS } from './http/defaults.ts';
import { createRouter } from './http/router.ts';
import type { ResumableUploads } from './resumable/uploads.ts';
import { routesFor } from './routes/index.ts';

export { ResumableUploads } from './resumable/uploads.ts';

/** What `mediaRoutes` needs of the app that mounts them. */
export interface MediaRoutesOptions extends Partial<Switches> {
  library: MediaLibrary;
  /** Its `baseUrl` is the public URL of the path that the routes are mounted at. */
  community: Community;
  /** Your membership check, asked on every request that needs a role. Nothing means no member. */
  roleOf: (pubkey: string) => Role | null | undefined | Promise<Role | null | undefined>;
  /** Who may read a file by its hash. Default: `members`. */
  reads?: 'public' | 'members';
  uploadLimits?: Partial<AdmissionLimits>;
  /** Turns the tus routes on. */
  resumable?: ResumableUploads;
  /** Default: warnings and errors go to standard output. */
  log?: Logger;
}

/**
 * The media server's routes, to mount in a Hono app.
 *
 * @example
 * app.route('/files', mediaRoutes({ library, community, roleOf: (pubkey) => staff.get(pubkey) }));
 */
export function mediaRoutes(options: MediaRoutesOptions): Hono {
  const { library, community, roleOf, reads, uploadLimits, resumable, log, ...switches } = options;
  const services: Services = {
    switches: { ...DEFAULT_SWITCHES, ...switches },
    library,
    membership: {
      communityAt: () => community,
      roleOf: async (_, pubkey) => (await roleOf(pubkey)) ?? null,
      hasPrivateReads: () => reads !== 'public',
    },
    admission: admissionFor({ ...DEFAULT_UPLOAD_LIMITS, ...uploadLimits }),
    resumable,
    metrics: undefined,
    log: log ?? pino({ level: 'warn', base: null }),
    ownsSockets: false,
  };
  return createRouter(routesFor(services), services);
}
