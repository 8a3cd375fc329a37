export function formatSize(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const amount = bytes / 1000 ** power;
  return `${amount.toFixed(power > 0 && amount < 10 ? 1 : 0)} ${units[power]}`;
}

/** Such as "1:05". */
export function formatDuration(secs: number): string {
  const whole = Math.max(0, Math.ceil(secs));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

export const formatDate = (unixSecs: number): string =>
  new Date(unixSecs * 1000).toLocaleDateString(undefined, { dateStyle: 'medium' });

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
