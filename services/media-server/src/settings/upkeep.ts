import { DEFAULT_GRACE_SECS, type SweepLimits } from '@buzz/media-library/upkeep';
import { wholeNumber, type Environment } from './environment.ts';

export interface UpkeepSettings extends SweepLimits {
  /** Between sweeps, and between garbage collections. */
  intervalSecs: number;
  graceSecs: number;
}

/** A timer that is set for longer fires at once. */
const MAX_TIMER_SECS = 2_147_483;

const timerSecs = wholeNumber(1).refine((secs) => secs <= MAX_TIMER_SECS, {
  error: `use at most ${MAX_TIMER_SECS}, which is 24 days.`,
});

export function readUpkeep(environment: Environment): UpkeepSettings {
  return {
    intervalSecs: environment.read('BUZZ_STORAGE_SWEEP_INTERVAL_SECS', timerSecs) ?? 3600,
    timeoutSecs: environment.read('BUZZ_STORAGE_SWEEP_TIMEOUT_SECS', timerSecs) ?? 21_600,
    maxObjects: environment.read('BUZZ_STORAGE_SWEEP_MAX_OBJECTS', wholeNumber(1)) ?? 100_000_000,
    graceSecs: environment.read('BUZZ_MEDIA_GC_GRACE_SECS', wholeNumber(0)) ?? DEFAULT_GRACE_SECS,
  };
}
