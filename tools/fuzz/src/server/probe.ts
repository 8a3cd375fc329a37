// Loaded into the server's process before the server, to say on request what it has used.
import { readdirSync, readlinkSync } from 'node:fs';
import { cpuSeconds, MIB } from '../usage.ts';

export interface Usage {
  cpuSecs: number;
  /** After a garbage collection, with buffers. */
  heapMib: number;
  residentMib: number;
  peakResidentMib: number;
  descriptors: number;
  /** Those with a name, and those that are only open. */
  temporaryFiles: number;
}

function targetOf(descriptor: string): string {
  try {
    return readlinkSync(`/proc/self/fd/${descriptor}`);
  } catch {
    // It was closed since it was listed.
    return '';
  }
}

function usage(): Usage {
  const folder = `${process.env['BUZZ_MEDIA_DATA_DIR']}/tmp`;
  const open = readdirSync('/proc/self/fd').map(targetOf).filter(Boolean);
  // The second collection finishes freeing the buffers that the first found.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, external, rss } = process.memoryUsage();
  return {
    cpuSecs: cpuSeconds(),
    heapMib: (heapUsed + external) / MIB,
    residentMib: rss / MIB,
    peakResidentMib: process.resourceUsage().maxRSS / 1024,
    descriptors: open.length,
    temporaryFiles:
      readdirSync(folder).length + open.filter((path) => path.startsWith(folder)).length,
  };
}

process.on('message', () => process.send?.(usage()));
process.on('disconnect', () => process.exit(1));
