import { Admission, type LibraryOptions } from '@buzz/media-library';
import { Sweeper } from '@buzz/media-library/upkeep';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { Directory, withoutBrackets } from './communities.ts';
import { createApp } from './http/app.ts';
import type { Services } from './http/context.ts';
import { createListener } from './http/listener.ts';
import { createMetricsServer } from './metrics/listener.ts';
import { requestMetrics } from './metrics/requests.ts';
import { storageMetrics } from './metrics/storage.ts';
import { readinessOf } from './routes/health.ts';
import { keepCollecting, keepSweeping } from './schedule.ts';
import { SettingError } from './settings/environment.ts';
import type { BindAddress, Settings } from './settings/settings.ts';
import { checkBucket, describeStore, openLibrary, openStore } from './storage.ts';

const SHUTDOWN_GRACE_MS = 8000;

export interface MediaServer {
  url: string;
  metricsUrl: string | undefined;
  /** Reads the communities again. If they are wrong, the old ones stay. */
  reload: () => void;
  close: () => Promise<void>;
}

function admissionFor(settings: Settings): Services['admission'] {
  const limit = (work: string, perMinutePerKey: number): Admission =>
    new Admission({ perMinutePerKey, concurrent: 8, concurrentPerKey: 2 }, work);
  return {
    uploads: new Admission(settings.admission),
    lists: limit('lists', 600),
    reportsByKey: limit('reports', 10),
    reportsByCommunity: limit('reports to this community', 120),
  };
}

/** Gives the port that was bound. */
async function listen(server: Server, setting: string, bind: BindAddress): Promise<number> {
  await once(server.listen(bind.port, withoutBrackets(bind.host)), 'listening').catch(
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

export async function startServer(
  settings: Settings,
  log: Logger,
  libraryOptions: Pick<LibraryOptions, 'mirrorNetwork'> = {},
): Promise<MediaServer> {
  const { bind, metricsBind } = settings;
  const store = await openStore(settings);
  if (settings.s3) await checkBucket(store, settings.s3, log);
  const library = await openLibrary(settings, store, libraryOptions);
  const registry = new Registry();
  let directory = new Directory([]);
  const services: Services = {
    settings,
    library,
    log,
    admission: admissionFor(settings),
    directory: () => directory,
    isReady: readinessOf(store),
    metrics: requestMetrics(registry),
  };
  const { server, close } = createListener(createApp(services));
  const port = await listen(server, 'BUZZ_MEDIA_BIND_ADDR', bind);
  directory = new Directory(settings.readCommunities(port));

  const stopping = new AbortController();
  const schedule = { settings: settings.upkeep, log, signal: stopping.signal };
  const sweeper = new Sweeper(store, settings.upkeep);
  let metricsUrl: string | undefined;
  if (metricsBind) {
    const metrics = createMetricsServer(registry, services.isReady);
    const metricsPort = await listen(metrics, 'BUZZ_MEDIA_METRICS_BIND_ADDR', metricsBind);
    metricsUrl = `http://${metricsBind.host}:${metricsPort}`;
    stopping.signal.addEventListener('abort', () => metrics.close().closeAllConnections());

    storageMetrics(registry, sweeper, services.directory);
    collectDefaultMetrics({ register: registry });
  }
  void keepSweeping(schedule, sweeper);
  const collecting = keepCollecting(schedule, store);

  const url = `http://${bind.host}:${port}`;
  const baseUrls = (): string[] => directory.communities.map(({ baseUrl }) => baseUrl);
  log.info({ url, metricsUrl, baseUrls: baseUrls(), store: describeStore(settings) }, 'listening');

  return {
    url,
    metricsUrl,
    reload() {
      try {
        directory = new Directory(settings.readCommunities(port));
        log.info({ baseUrls: baseUrls() }, 'communities reloaded');
      } catch (error) {
        if (!(error instanceof SettingError)) throw error;
        log.error({ problem: error.message }, 'communities not reloaded; the earlier ones stay');
      }
    },
    async close() {
      stopping.abort();
      // A collector that is cut off leaves its mark, which holds up uploads of that blob.
      const collected = Promise.race([collecting, sleep(SHUTDOWN_GRACE_MS, null, { ref: false })]);
      await Promise.all([close(SHUTDOWN_GRACE_MS), collected]);
    },
  };
}
