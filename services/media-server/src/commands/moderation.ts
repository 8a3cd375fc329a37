import type { Store } from '@buzz/media-library';
import {
  dismissReports,
  listReports,
  listTakedowns,
  takeDown,
  undoTakedown,
} from '@buzz/media-library/upkeep';
import { npubEncode } from 'nostr-tools/nip19';
import {
  CommandError,
  communitiesOf,
  hostsOf,
  type BlobName,
  type CommandContext,
  type Work,
} from './context.ts';
import { count, counted, date, size, table, type Outcome } from './output.ts';

const MAX_SHOWN_CHARACTERS = 200;

const UNDO_ANSWERS = {
  undone: 'is no longer taken down.',
  not_taken_down: 'is not taken down.',
  erased: 'was erased, which cannot be undone.',
};

const shortened = (text: string): string =>
  text.length > MAX_SHOWN_CHARACTERS ? `${text.slice(0, MAX_SHOWN_CHARACTERS)}...` : text;

async function hashOf(blob: BlobName, { settings, openLibrary }: CommandContext): Promise<string> {
  if ('sha256' in blob) return blob.sha256;
  const { links } = await openLibrary();
  for (const { id } of communitiesOf(settings)) {
    const target = await links.find(id, blob.linkId);
    if (target) return target.sha256;
  }
  throw new CommandError("That link has ended, or never was one. Use the blob's hash.");
}

const onBlob =
  (blob: BlobName, work: (store: Store, sha256: string) => Promise<Outcome>): Work =>
  async (context) =>
    work(context.store, await hashOf(blob, context));

export const takedown = (
  blob: BlobName,
  { erase = false, reason = '' }: { erase?: boolean; reason?: string },
): Work =>
  onBlob(blob, async (store, sha256) => {
    const held = await takeDown(store, sha256, { erase, reason });
    const amount = `${counted(held.objects, 'object')} (${size(held.bytes)})`;
    const effect = erase ? `Erased ${amount}.` : `Kept ${amount}, so --undo brings it back.`;
    return {
      data: { sha256, isErased: erase, ...held },
      text: [
        `${sha256} is taken down: within 5 s no server gives it out or takes it in.`,
        held.objects > 0 ? effect : 'The store held nothing of it.',
      ],
    };
  });

export const undo = (blob: BlobName): Work =>
  onBlob(blob, async (store, sha256) => {
    const outcome = await undoTakedown(store, sha256);
    return {
      data: { sha256, outcome },
      text: [`${sha256} ${UNDO_ANSWERS[outcome]}`],
      hasFailed: outcome !== 'undone',
    };
  });

export async function takedowns({ store, settings }: CommandContext): Promise<Outcome> {
  const data = await listTakedowns(store);
  if (data.length === 0) return { data, text: ['Nothing is taken down.'] };
  const hosts = hostsOf(settings);
  const hidden = (id?: string): string => (id ? `hidden in ${hosts.get(id) ?? id}` : 'hidden');
  const rows = data.map(({ sha256, takenDownAt, isErased, community, attempts, reason }) => [
    sha256,
    date(takenDownAt),
    isErased ? 'erased' : hidden(community),
    count(attempts.length),
    reason,
  ]);
  const refused = data.flatMap(({ sha256, attempts }) =>
    attempts.map(({ at, host, uploader, ip = '' }) => [sha256, date(at), host, uploader, ip]),
  );
  return {
    data,
    text: [
      ...table(['Hash', 'Since', 'State', 'Attempts', 'Reason'], rows, ['Attempts']),
      ...table(['Refused upload', 'At', 'Host', 'Uploader', 'Address'], refused),
    ],
  };
}

export async function reports({ store, settings }: CommandContext): Promise<Outcome> {
  const data = await listReports(store);
  if (data.length === 0) return { data, text: ['There are no reports.'] };
  const hosts = hostsOf(settings);
  const rows = data.map(({ sha256, receivedAt, community, reporter, type, text }) => [
    sha256,
    date(receivedAt),
    hosts.get(community) ?? community,
    npubEncode(reporter),
    shortened([type, text].filter(Boolean).join(': ')),
  ]);
  return { data, text: table(['Hash', 'Received', 'Host', 'Reporter', 'Report'], rows) };
}

export const dismiss = (blob: BlobName): Work =>
  onBlob(blob, async (store, sha256) => {
    const dismissed = await dismissReports(store, sha256);
    return { data: { sha256, dismissed }, text: [`Dismissed ${counted(dismissed, 'report')}.`] };
  });
