export const MIB = 1024 * 1024;

/** Of all this process's threads. Unlike the clock, it hardly depends on what else is running. */
export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
