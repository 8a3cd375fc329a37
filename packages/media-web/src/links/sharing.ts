import type { Descriptor } from '@buzz/blossom-client';
import type { Account } from '../server/account.ts';
import { hasPrivateReads, refreshInfo } from '../server/reach.ts';
import { tell } from '../ui/announcer.tsx';
import { formatDate } from '../ui/format.ts';

const DAY_SECS = 86_400;

export const LIFETIMES = {
  '1 hour': 3600,
  '1 day': DAY_SECS,
  '7 days': 7 * DAY_SECS,
  '30 days': 30 * DAY_SECS,
  '1 year': 365 * DAY_SECS,
} as const;

export const USUAL_LIFETIME = '7 days' satisfies keyof typeof LIFETIMES;

/** A link that its recipient can open: the file's own address, unless that is for members only. */
export async function linkToCopy(
  { client }: Account,
  { sha256, url }: Descriptor,
): Promise<string> {
  // Adding the first member makes reads private, and this page may have been open since before.
  await refreshInfo();
  if (!hasPrivateReads.value) return url;
  const forSecs = LIFETIMES[USUAL_LIFETIME];
  const until = Date.now() / 1000 + forSecs;
  const recent = (await client.links()).find(
    (link) => link.sha256 === sha256 && Math.abs(until - link.until) < DAY_SECS / 2,
  );
  const link = recent ?? (await client.share(sha256, { forSecs }));
  tell(`Anyone who has this link can open the file until ${formatDate(link.until)}.`);
  return link.url;
}
