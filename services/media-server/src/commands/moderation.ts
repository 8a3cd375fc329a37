import {
  dismissReports,
  listReports,
  listTakedowns,
  takeDown,
  undoTakedown,
} from '@buzz/media-library/upkeep';
import { npubEncode } from 'nostr-tools/nip19';
import { hostsOf, type CommandContext } from './context.ts';
import { count, counted, date, size, table, type Outcome } from './output.ts';

const MAX_SHOWN_CHARACTERS = 200;

const UNDO_ANSWERS = {
  undone: 'is no longer taken down.',
  not_taken_down: 'is not taken down.',
  erased: 'was erased, which cannot be undone.',
};

const shortened = (text: string): string =>
  text.length > MAX_SHOWN_CHARACTERS ? `${text.slice(0, MAX_SHOWN_CHARACTERS)}...` : text;

export async function takedown(
  { store }: CommandContext,
  sha256: string,
  { erase = false, reason = '' }: { erase?: boolean; reason?: string },
): Promise<Outcome> {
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
}

export async function undo({ store }: CommandContext, sha256: string): Promise<Outcome> {
  const outcome = await undoTakedown(store, sha256);
  return {
    data: { sha256, outcome },
    text: [`${sha256} ${UNDO_ANSWERS[outcome]}`],
    hasFailed: outcome !== 'undone',
  };
}

export async function takedowns({ store }: CommandContext): Promise<Outcome> {
  const data = await listTakedowns(store);
  if (data.length === 0) return { data, text: ['Nothing is taken down.'] };
  const rows = data.map(({ sha256, takenDownAt, isErased, attempts, reason }) => [
    sha256,
    date(takenDownAt),
    isErased ? 'erased' : 'hidden',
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

export async function dismiss({ store }: CommandContext, sha256: string): Promise<Outcome> {
  const dismissed = await dismissReports(store, sha256);
  return { data: { sha256, dismissed }, text: [`Dismissed ${counted(dismissed, 'report')}.`] };
}
