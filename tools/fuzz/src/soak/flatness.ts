import type { Usage } from '../server/probe.ts';

/** How far each figure may rise. The allocator keeps some of what codecs have freed. */
export const ALLOWED_RISE = { heapMib: 4, residentMib: 32, descriptors: 0, temporaryFiles: 0 };

export type Figure = keyof typeof ALLOWED_RISE;
export type Sample = Pick<Usage, Figure>;

/**
 * Compares the last third of the samples with the one before, each by its lowest value: a leak
 * raises the floor, and work that happens to be under way does not. In the first third, the
 * allocator is still filling its pools.
 */
export function floorsOf(samples: readonly Sample[], figure: Figure): [number, number] {
  const third = Math.ceil(samples.length / 3);
  const floor = (some: readonly Sample[]): number => Math.min(...some.map((one) => one[figure]));
  return [floor(samples.slice(-2 * third, -third)), floor(samples.slice(-third))];
}

export function whatRose(samples: readonly Sample[]): string[] {
  return (Object.keys(ALLOWED_RISE) as Figure[]).flatMap((figure) => {
    const [first, last] = floorsOf(samples, figure);
    const hasRisen = last - first > ALLOWED_RISE[figure];
    return hasRisen ? [`${figure} rose from ${first.toFixed(0)} to ${last.toFixed(0)}`] : [];
  });
}
