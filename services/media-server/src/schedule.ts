import { SweepError } from '@buzz/bucket-index';
import { StoreError, type Store } from '@buzz/media-library';
import { collectGarbage, type Sweeper } from '@buzz/media-library/upkeep';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { UpkeepSettings } from './settings/settings.ts';
import { causeOf } from './storage.ts';

const RETRY_SECS = 300;

const FIXES: Partial<Record<SweepError['code'], string>> = {
  too_many_objects: 'Raise BUZZ_STORAGE_SWEEP_MAX_OBJECTS.',
  timeout: 'Raise BUZZ_STORAGE_SWEEP_TIMEOUT_SECS.',
};

interface Schedule {
  settings: UpkeepSettings;
  log: Logger;
  signal: AbortSignal;
}

function detailsOf(error: unknown): object {
  if (error instanceof StoreError) return { cause: causeOf(error) };
  if (!(error instanceof SweepError)) return { err: error };
  return {
    code: error.code,
    fix: FIXES[error.code],
    ...(error.cause instanceof StoreError && detailsOf(error.cause)),
  };
}

/** Runs a job now, and again an interval after each end, so that two never overlap. */
async function repeat(
  { settings, log, signal }: Schedule,
  name: string,
  job: () => Promise<void>,
): Promise<void> {
  while (!signal.aborted) {
    let waitSecs = settings.intervalSecs;
    await job().catch((error: unknown) => {
      if (signal.aborted) return;
      log.error(detailsOf(error), `the ${name} failed`);
      // A listing that is too long would be so again, and costs requests.
      if (
        error instanceof StoreError ||
        (error instanceof SweepError && error.code === 'store_error')
      )
        waitSecs = Math.min(waitSecs, RETRY_SECS);
    });
    await sleep(waitSecs * 1000, undefined, { signal }).catch(() => undefined);
  }
}

export function keepSweeping(schedule: Schedule, sweeper: Sweeper): Promise<void> {
  return repeat(schedule, 'sweep', async () => {
    const { communities: _, ...totals } = await sweeper.sweep(schedule.signal);
    schedule.log.info(totals, 'swept');
  });
}

export function keepCollecting(schedule: Schedule, store: Store): Promise<void> {
  const { settings, log, signal } = schedule;
  return repeat(schedule, 'garbage collection', async () => {
    const { garbage } = await collectGarbage(store, {
      scope: 'deleted',
      apply: true,
      graceSecs: settings.graceSecs,
      signal,
    });
    const bytes = garbage.reduce((sum, hash) => sum + hash.bytes, 0);
    if (garbage.length > 0) log.info({ hashes: garbage.length, bytes }, 'garbage collected');
  });
}
