import { readSettings, StartupError } from './settings.ts';

/** Runs the relay until a signal comes. */
export async function serve(): Promise<void> {
  // The handlers stay, since Ctrl-C under a launcher brings one signal from each.
  const signalled = new Promise<NodeJS.Signals>((resolve) => {
    process.on('SIGINT', resolve).on('SIGTERM', resolve);
  });

  try {
    const settings = readSettings(process.env);
    // Loaded late, so that a bad setting is named at once.
    const { log, startRelay } = await import('../server.ts');
    const relay = await startRelay(settings);
    log.info({ url: relay.url, ...settings.limits }, 'listening');
    const signal = await signalled;
    await relay.stop();
    log.info({ signal }, 'stopped');
  } catch (error) {
    if (!(error instanceof StartupError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
