/** Among `count` rising values, the index of the last one that is at most `target`, or else 0. */
export function lastAtMost(
  count: number,
  valueAt: (index: number) => number,
  target: number,
): number {
  let [low, high] = [0, count];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (valueAt(middle) <= target) low = middle;
    else high = middle;
  }
  return low;
}
