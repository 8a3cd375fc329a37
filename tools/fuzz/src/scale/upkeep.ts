import type { Store } from '@buzz/media-library';
import { collectGarbage, inventoryOf } from '@buzz/media-library/upkeep';
import { KINDS, ORPHANS, type Files } from './files.ts';

/** The server's default. */
const MAX_OBJECTS = 100_000_000;

/** Each gives whether it found what the store holds. */
export const JOBS = {
  async sweep(store: Store, { count }: Files): Promise<boolean> {
    const { physical, logical, orphanBlobs } = await inventoryOf(store, {
      maxObjects: MAX_OBJECTS,
    });
    return (
      physical.objects >= KINDS.length * count &&
      logical.objects === count &&
      orphanBlobs.hashes === ORPHANS.length
    );
  },
  async gc(store: Store): Promise<boolean> {
    const { garbage } = await collectGarbage(store, { scope: 'all', apply: false, graceSecs: 0 });
    return garbage.length === ORPHANS.length;
  },
};

/** Runs a job, and gives what it has cost this process. */
export async function costOf(job: keyof typeof JOBS, store: Store, files: Files): Promise<object> {
  let pages = 0;
  const list = store.list.bind(store);
  store.list = (...query) => {
    const listPage = list(...query);
    return (token) => {
      pages += 1;
      return listPage(token);
    };
  };
  if (!(await JOBS[job](store, files))) throw new Error(`The ${job} came to a wrong result.`);
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  return {
    pages,
    cpuSeconds: Math.round((userCPUTime + systemCPUTime) / 1e5) / 10,
    peakMb: Math.round((maxRSS * 1024) / 1e6),
  };
}
