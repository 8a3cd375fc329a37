import type { LibraryOptions, Store, StoreError } from '@buzz/media-library';
import { communitiesIn, Sweeper } from '@buzz/media-library/upkeep';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { checkMembers, Roster } from './access/roster.ts';
import { Directory, withoutBrackets } from './communities.ts';
import type { Answer } from './http/answer.ts';
import type { Services } from './http/context.ts';
import { admissionFor } from './http/defaults.ts';
import { notFound } from './http/errors.ts';
import { createListener } from './http/listener.ts';
import { createRouter, type Route } from './http/router.ts';
import { createMetricsServer } from './metrics/listener.ts';
import { requestMetrics } from './metrics/requests.ts';
import { storageMetrics } from './metrics/storage.ts';
import { greeting } from './page/routes.ts';
import { ResumableUploads } from './resumable/uploads.ts';
import { memberRoutes } from './routes/admin.ts';
import { health, readinessOf } from './routes/health.ts';
import { routesFor } from './routes/index.ts';
import { keepCollecting, keepSweeping } from './schedule.ts';
import { SettingError } from './settings/environment.ts';
import type { BindAddress, Settings } from './settings/settings.ts';
import { causeOf, checkBucket, describeStore, openLibrary, openStore } from './storage.ts';
import { limitUnsentBytes, releaseUnusedMemory } from './system.ts';

const SHUTDOWN_GRACE_MS = 8000;
const KEEPS_CUT_CONVERSIONS_MS = 5 * 60_000;
/** Past Node's 511, the system drops a connection, and its client tries again only after a second. */
const BACKLOG = 4096;

export interface MediaServer {
  url: string;
  metricsUrl: string | undefined;
  /** Reads the communities file again. If it is wrong, the old communities stay. */
  reload: () => Promise<void>;
  close: () => Promise<void>;
}

/** Gives the port that was bound. */
async function listen(server: Server, setting: string, bind: BindAddress): Promise<number> {
  await once(server.listen(bind.port, withoutBrackets(bind.host), BACKLOG), 'listening').catch(
    (error: NodeJS.ErrnoException) => {
      const fix =
        error.code === 'EADDRINUSE'
          ? 'the port is in use. Stop what uses it, or choose another.'
          : `choose an address that this user can listen on (${error.code}).`;
      throw new SettingError(setting, `${bind.host}:${bind.port}`, fix);
    },
  );
  return (server.address() as AddressInfo).port;
}

/** What the command serves beside the routes that can be mounted. */
function ownRoutes(roster: Roster, readiness: () => Promise<Answer>): Route[] {
  return [
    ...memberRoutes(roster),
    ['GET', ['/healthz'], 'health', health],
    ['GET', ['/readyz'], 'health', readiness],
    ['GET', ['/'], 'other', greeting],
    ['ALL', ['*'], 'other', () => Promise.reject(notFound())],
  ];
}

/** What an operator should see of the communities at a start or a reload. */
async function describe(roster: Roster): Promise<object> {
  const { communities } = roster.directory;
  const described = communities.map(async (community) => {
    const { id, baseUrl, policy } = community;
    const reads = await Promise.resolve(roster.hasPrivateReads(community)).then(
      (isPrivate) => (isPrivate ? 'members' : 'public'),
      () => 'unknown until the store answers',
    );
    return { id, baseUrl, reads, policy: policy.name };
  });
  return {
    baseUrls: communities.map(({ baseUrl }) => baseUrl),
    communities: await Promise.all(described),
  };
}

async function warnOfHiddenFiles(
  store: Store,
  { communities }: Directory,
  log: Logger,
): Promise<void> {
  // A store that is down has had its own warning.
  const held = await communitiesIn(store).catch(() => []);
  const ids = held.filter((id) => !communities.some((community) => community.id === id));
  if (ids.length === 0) return;
  log.warn(
    { ids },
    'the store holds files of communities that the settings lack, and nobody can read them; to serve one, give a community its id',
  );
}

export async function startServer(
  settings: Settings,
  log: Logger,
  libraryOptions: Partial<LibraryOptions> = {},
): Promise<MediaServer> {
  const { bind, metricsBind, s3, dataFolder } = settings;
  const store = await openStore(settings);
  if (s3) await checkBucket(store, s3, log);
  const library = await openLibrary(settings, store, {
    keepsCutConversionsMs: KEEPS_CUT_CONVERSIONS_MS,
    beforeLargeDecode: releaseUnusedMemory,
    ...libraryOptions,
  });
  await checkMembers(settings.readCommunities(bind.port), library);

  const registry = new Registry();
  const roster = new Roster(library);
  const resumable = new ResumableUploads(s3 ? { store, s3 } : { store, dataFolder });
  const services: Services = {
    switches: settings.switches,
    library,
    membership: roster,
    admission: admissionFor(settings.admission),
    resumable,
    metrics: metricsBind && requestMetrics(registry),
    log,
    ownsSockets: true,
  };
  const readiness = readinessOf(store);
  const router = createRouter(routesFor(services, ownRoutes(roster, readiness)), services);
  const { server, close } = createListener(router, services);
  const port = await listen(server, 'BUZZ_MEDIA_BIND_ADDR', bind);
  roster.directory = new Directory(settings.readCommunities(port));
  await limitUnsentBytes(server).catch(({ message }: Error) =>
    log.warn(
      { cause: message },
      'many paused downloads may slow others down; set the sysctl net.ipv4.tcp_notsent_lowat to 65536',
    ),
  );

  const stopping = new AbortController();
  const schedule = { settings: settings.upkeep, log, signal: stopping.signal };
  const sweeper = new Sweeper(store, settings.upkeep);
  let metricsUrl: string | undefined;
  if (metricsBind) {
    const metrics = createMetricsServer(registry, readiness);
    const metricsPort = await listen(metrics, 'BUZZ_MEDIA_METRICS_BIND_ADDR', metricsBind);
    metricsUrl = `http://${metricsBind.host}:${metricsPort}`;
    stopping.signal.addEventListener('abort', () => metrics.close().closeAllConnections());

    storageMetrics(registry, sweeper, () => roster.directory);
    collectDefaultMetrics({ register: registry });
  }

  const url = `http://${bind.host}:${port}`;
  await warnOfHiddenFiles(store, roster.directory, log);
  log.info(
    { url, metricsUrl, ...(await describe(roster)), store: describeStore(settings) },
    'listening',
  );
  void keepSweeping(schedule, sweeper);
  const expiring = setInterval(() => {
    resumable.removeExpired().catch((error: StoreError) => {
      log.error({ cause: causeOf(error) }, 'the removal of expired uploads failed');
    });
  }, settings.upkeep.intervalSecs * 1000);
  const collecting = keepCollecting(schedule, store);

  return {
    url,
    metricsUrl,
    async reload() {
      if (!settings.hasCommunitiesFile)
        return log.warn(
          'nothing to reload: BUZZ_MEDIA_COMMUNITIES names no file, and other settings need a restart',
        );
      try {
        const communities = settings.readCommunities(port);
        await checkMembers(communities, library);
        roster.directory = new Directory(communities);
        await warnOfHiddenFiles(store, roster.directory, log);
        log.info(await describe(roster), 'communities reloaded');
      } catch (error) {
        if (!(error instanceof SettingError)) throw error;
        log.error({ problem: error.message }, 'communities not reloaded; the earlier ones stay');
      }
    },
    async close() {
      stopping.abort();
      clearInterval(expiring);
      resumable.stop();
      // A collector that is cut off leaves its mark, which holds up uploads of that blob.
      const collected = Promise.race([collecting, sleep(SHUTDOWN_GRACE_MS, null, { ref: false })]);
      const grace = { othersMs: SHUTDOWN_GRACE_MS, uploadsMs: settings.shutdownSecs * 1000 };
      await Promise.all([close(grace), collected]);
    },
  };
}
