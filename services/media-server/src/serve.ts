import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import pino from 'pino';
import { putRequestsFirst, STEPS_DOWN } from './priority.ts';
import { startServer, type MediaServer } from './server.ts';
import { SettingError } from './settings/environment.ts';
import { readSettings } from './settings/settings.ts';

/** Under npm, Ctrl-C arrives twice. Only a signal later than this is a second request. */
const ECHO_MS = 8000;

function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
}

/** Serves by the environment's settings until a signal comes, and then ends the process. */
export async function serve(refuseToStart: (problem: string) => never): Promise<never> {
  // V8 counts buffers against our small heap, and would stop all requests to collect it after each photo.
  setFlagsFromString('--heap-growing-percent=300');
  const output = pino.destination({ sync: false });
  const log = pino({ base: null }, output);
  let server: MediaServer;
  try {
    const settings = readSettings(process.env);
    log.level = settings.logLevel;
    server = await startServer(settings, log, { niceness: STEPS_DOWN });
  } catch (error) {
    if (!(error instanceof SettingError)) throw error;
    return refuseToStart(error.message);
  }

  putRequestsFirst();
  process.on('SIGHUP', () => void server.reload());
  log.info({ signal: await stopSignal() }, 'stopping');
  const insisted = sleep(ECHO_MS).then(() => {
    log.info('waiting for uploads under way; a further signal cuts them off');
    return stopSignal();
  });
  await Promise.race([server.close(), insisted]);
  log.info('stopped');

  // At exit pino writes what it has buffered, but does not wait for a line that is on its way.
  log.level = 'silent';
  output.end();
  await Promise.race([once(output, 'close'), sleep(ECHO_MS)]).catch(() => undefined);
  // A request that was cut off may still be waiting for the store.
  return process.exit(0);
}
