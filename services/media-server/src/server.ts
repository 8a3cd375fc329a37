import { Admission } from '@buzz/media-library';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import type { Logger } from 'pino';
import { Directory, withoutBrackets } from './communities.ts';
import { createApp } from './http/app.ts';
import { createListener } from './http/listener.ts';
import { SettingError } from './settings/environment.ts';
import type { Settings } from './settings/settings.ts';
import { openLibrary } from './storage.ts';

const SHUTDOWN_GRACE_MS = 8000;

export interface MediaServer {
  url: string;
  /** Reads the communities again. If they are wrong, the old ones stay. */
  reload: () => void;
  close: () => Promise<void>;
}

export async function startServer(settings: Settings, log: Logger): Promise<MediaServer> {
  const { bind, s3 } = settings;
  const library = await openLibrary(settings, log);
  let directory = new Directory([]);
  const app = createApp({
    settings,
    library,
    log,
    admission: new Admission(settings.admission),
    directory: () => directory,
  });
  const { server, close } = createListener(app);

  await once(server.listen(bind.port, withoutBrackets(bind.host)), 'listening').catch(
    (error: NodeJS.ErrnoException) => {
      const fix =
        error.code === 'EADDRINUSE'
          ? 'the port is in use. Stop what uses it, or choose another.'
          : `choose an address that this user can listen on (${error.code}).`;
      throw new SettingError('BUZZ_MEDIA_BIND_ADDR', `${bind.host}:${bind.port}`, fix);
    },
  );
  const { port } = server.address() as AddressInfo;
  const url = `http://${bind.host}:${port}`;
  directory = new Directory(settings.readCommunities(port));
  const baseUrls = (): string[] => directory.communities.map(({ baseUrl }) => baseUrl);
  log.info(
    { url, baseUrls: baseUrls(), store: s3 ? `s3://${s3.bucket}` : resolve(settings.dataFolder) },
    'listening',
  );

  return {
    url,
    reload() {
      try {
        directory = new Directory(settings.readCommunities(port));
        log.info({ baseUrls: baseUrls() }, 'communities reloaded');
      } catch (error) {
        if (!(error instanceof SettingError)) throw error;
        log.error({ problem: error.message }, 'communities not reloaded; the earlier ones stay');
      }
    },
    close: () => close(SHUTDOWN_GRACE_MS),
  };
}
