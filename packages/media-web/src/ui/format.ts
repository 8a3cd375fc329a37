export function formatSize(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const amount = bytes / 1000 ** power;
  return `${amount.toFixed(power > 0 && amount < 10 ? 1 : 0)} ${units[power]}`;
}

/** Such as "1 file" or "5,000 files". */
export const formatCount = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Such as "1:05" or "2:00:30". */
export function formatDuration(secs: number): string {
  const whole = Math.max(0, Math.ceil(secs));
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  const clock = parts.map((part) => String(part).padStart(2, '0')).join(':');
  return clock.replace(/^(?:00:)?0?/, '');
}

export const formatDate = (unixSecs: number): string =>
  new Date(unixSecs * 1000).toLocaleDateString(undefined, { dateStyle: 'medium' });

export const formatMoment = (unixSecs: number): string =>
  new Date(unixSecs * 1000).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
