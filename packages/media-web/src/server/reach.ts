import type { ServerInfo } from '@buzz/blossom-client';
import { computed, signal } from '@preact/signals';

const ANSWER_MS = 10_000;
const LONGEST_PAUSE_SECS = 15;

/** What the server last said of itself. */
export const info = signal<ServerInfo | undefined>(undefined);
export const hasPrivateReads = computed(() => info.value?.reads === 'members');
/** True while something waits for a server that does not answer. */
export const isAway = signal(false);

/** Says whether the server answered. */
export async function refreshInfo(): Promise<boolean> {
  try {
    const answer = await fetch('info', {
      cache: 'no-store',
      signal: AbortSignal.timeout(ANSWER_MS),
    });
    if (answer.ok) info.value = (await answer.json()) as ServerInfo;
    return answer.ok;
  } catch {
    return false;
  }
}

const sleepers = new Set<() => void>();

/** Ends every pause between two tries. */
export function retryNow(): void {
  for (const wake of sleepers) wake();
  sleepers.clear();
}

addEventListener('online', retryNow);

/** Doubles with each failure. */
export function pauseAfter(failures: number): Promise<void> {
  return new Promise((wake) => {
    sleepers.add(wake);
    setTimeout(wake, Math.min(2 ** (failures - 1), LONGEST_PAUSE_SECS) * 1000);
  });
}

async function keepAsking(): Promise<void> {
  for (let failures = 1; !(await refreshInfo()); failures++) {
    isAway.value = true;
    await pauseAfter(failures);
  }
  isAway.value = false;
}

let asking: Promise<void> | undefined;

/** Everything that waits shares one small request, so a server that comes back is not swamped. */
export function untilServerAnswers(): Promise<void> {
  return (asking ??= keepAsking().finally(() => (asking = undefined)));
}
