// One clock for the devices in this process and for the relay's process, which only a test moves.
// So no timeout, rate limit or expiry depends on how busy the machine is.
import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { startOurRelay } from './relays.ts';

const STEP_MS = 100;
const { setTimeout: setRealTimeout } = globalThis;

export async function startRelayOnSharedClock(settings: Record<string, string> = {}) {
  // The relay reads the time from this file's date.
  const folder = mkdtempSync(join(tmpdir(), 'clock-'));
  const file = join(folder, 'now');
  writeFileSync(file, '');
  const preload = `import { statSync } from 'node:fs';
    Date.now = () => Math.round(statSync(${JSON.stringify(file)}).mtimeMs);`;
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(preload)}`;
  const relay = await startOurRelay({ ...settings, NODE_OPTIONS });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'], now: statSync(file).mtime });
  onTestFinished(async () => {
    vi.useRealTimers();
    await relay.stop('SIGKILL');
    rmSync(folder, { recursive: true });
  });

  /** Lets time pass until `work` settles. Each step waits until both processes have had a turn. */
  async function passTimeDuring<T>(work: Promise<T>) {
    const progress = { isSettled: false };
    const settle = () => (progress.isSettled = true);
    void work.then(settle, settle);
    while (!progress.isSettled) {
      await new Promise((resolve) => setRealTimeout(resolve, STEP_MS));
      const request = get(relay.url.replace('ws', 'http'), (response) => response.resume());
      // A connection that the relay dropped shows as well as an answer that it is running.
      await once(request, 'close').catch(() => {});
      vi.advanceTimersByTime(STEP_MS);
      utimesSync(file, new Date(), new Date());
    }
    return work;
  }
  return { relay, passTimeDuring };
}
