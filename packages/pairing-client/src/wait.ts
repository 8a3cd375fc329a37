/** Waits for the work to end, well or badly, but not beyond the limit. */
export async function waitAtMost(milliseconds: number, work: Promise<unknown>): Promise<void> {
  let timer;
  const limit = new Promise((resolve) => (timer = setTimeout(resolve, milliseconds)));
  await Promise.race([limit, Promise.allSettled([work])]);
  clearTimeout(timer);
}
