import { KEYS } from '@buzz/bucket-index';
import pMap from 'p-map';
import * as z from 'zod';
import { AT_ONCE, getJson, listKeys, putJson } from '../objects.ts';
import { RequestRefused } from '../refused.ts';
import type { Store } from '../store.ts';

const MAX_REPORTS_PER_BLOB = 100;

const eventSchema = z.object({ content: z.string(), tags: z.array(z.array(z.string())) });

/** A NIP-56 event whose signature has been checked. It is stored whole. */
export interface ReportEvent extends z.infer<typeof eventSchema> {
  pubkey: string;
}

/** `type` and `text` are whatever the reporter wrote. */
export interface Report {
  sha256: string;
  community: string;
  reporter: string;
  receivedAt: Date;
  type: string;
  text: string;
}

/** A reporter has one report for each blob, the latest. Gives false if the blob has enough. */
async function putReport(
  store: Store,
  blob: { sha256: string; community: string },
  event: ReportEvent,
): Promise<boolean> {
  const waiting = await listKeys(store, KEYS.report, blob, MAX_REPORTS_PER_BLOB);
  const others = waiting.filter(({ reporter }) => reporter !== event.pubkey);
  if (others.length === MAX_REPORTS_PER_BLOB) return false;
  await putJson(store, KEYS.report.key({ ...blob, reporter: event.pubkey }), event);
  return true;
}

export async function putReports(
  store: Store,
  community: string,
  hashes: readonly string[],
  event: ReportEvent,
): Promise<void> {
  const stored = await pMap(
    hashes,
    (sha256) => putReport(store, { sha256, community }, event),
    AT_ONCE,
  );
  if (stored.includes(true)) return;
  throw new RequestRefused(
    'too_many_reports',
    `This file already has ${MAX_REPORTS_PER_BLOB} reports that wait to be read.`,
  );
}

/** Newest first, of all communities or of one. */
export async function listReports(store: Store, community?: string): Promise<Report[]> {
  const all = await listKeys(store, KEYS.report);
  const keys = all.filter((report) => report.community === (community ?? report.community));
  const reports = await pMap(
    keys,
    async (report): Promise<Report> => {
      const { data: event } = eventSchema.safeParse(await getJson(store, KEYS.report.key(report)));
      const tag = event?.tags.find(([name, value]) => name === 'x' && value === report.sha256);
      return {
        sha256: report.sha256,
        community: report.community,
        reporter: report.reporter,
        receivedAt: report.modifiedAt,
        type: tag?.[2] ?? '',
        text: event?.content ?? '',
      };
    },
    AT_ONCE,
  );
  return reports.sort((a, b) => b.receivedAt.getTime() - a.receivedAt.getTime());
}

/** Removes the reports of a blob, and says how many there were. */
export async function dismissReports(
  store: Store,
  sha256: string,
  community?: string,
): Promise<number> {
  const reports = await listKeys(store, KEYS.report, { sha256, ...(community && { community }) });
  await pMap(reports, (report) => store.delete(KEYS.report.key(report)), AT_ONCE);
  return reports.length;
}
