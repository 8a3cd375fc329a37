import { readdirSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';

/** Linux then gives the thread a tenth of the share of one that competes with it. */
export const STEPS_DOWN = 10;
const LOWEST = 19;

function lowerOtherThreads(): void {
  const priority = Math.min(getPriority(process.pid) + STEPS_DOWN, LOWEST);
  try {
    for (const thread of readdirSync('/proc/self/task').map(Number))
      if (thread !== process.pid) setPriority(thread, priority);
  } catch {
    // A thread has just ended, or a sandbox forbids it. Only speed depends on it.
  }
}

/**
 * One thread answers every request, and it would queue for a core behind those that decode pictures.
 * Only Linux gives each thread a priority. The codecs' threads inherit theirs from Node's pool.
 */
export function putRequestsFirst(): void {
  if (process.platform !== 'linux') return;
  lowerOtherThreads();
  process.on('worker', lowerOtherThreads);
}
