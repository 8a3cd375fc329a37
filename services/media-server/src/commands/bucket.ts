import type { Usage } from '@buzz/bucket-index';
import {
  addPosters,
  collectGarbage,
  inventoryOf,
  restoreClaims,
  verifyStore,
} from '@buzz/media-library/upkeep';
import { join } from 'node:path';
import { communitiesOf, hostsOf, type CommandContext, type Work } from './context.ts';
import { count, counted, size, table, type Outcome } from './output.ts';

const words = (code: string): string => code.replaceAll('_', ' ');

export async function inventory({ store, settings, progress }: CommandContext): Promise<Outcome> {
  const data = await inventoryOf(store, {
    maxObjects: Infinity,
    onProgress: (objects) => progress(`Listed ${counted(objects, 'object')}`),
  });
  const figures = ({ objects, bytes }: Usage): string[] => [count(objects), size(bytes)];
  const totals = [
    ['Physical', ...figures(data.physical)],
    ['Logical', ...figures(data.logical)],
    ['Orphan blobs', count(data.orphanBlobs.hashes), size(data.orphanBlobs.bytes)],
    ['Orphan sidecars', count(data.orphanSidecars)],
    ['Multi-variant hashes', count(data.multiVariant.hashes), size(data.multiVariant.bytes)],
    ['Unknown keys', ...figures(data.unknown)],
  ];
  const hosts = hostsOf(settings);
  const communities = Object.entries(data.communities)
    .sort(([, a], [, b]) => b.bytes - a.bytes)
    .map(([id, usage]) => [id, hosts.get(id) ?? '(not in the settings)', ...figures(usage)]);
  return {
    data,
    text: [
      ...table(['', 'Count', 'Size'], totals, ['Count', 'Size']),
      ...table(['Community', 'Host', 'Blobs', 'Size'], communities, ['Blobs', 'Size']),
    ],
  };
}

export const gc =
  (options: { apply?: boolean; grace?: number }): Work =>
  async ({ store, settings, progress }) => {
    const { apply = false, grace: graceSecs = settings.upkeep.graceSecs } = options;
    // An interrupted collector leaves its mark, which holds up uploads of that blob.
    const interrupted = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interrupted.abort());

    const collection = await collectGarbage(store, {
      scope: 'all',
      apply,
      graceSecs,
      signal: interrupted.signal,
      onProgress: (step, number) =>
        progress(
          step === 'listed'
            ? `Listed ${counted(number, 'object')}`
            : `Examined ${counted(number, 'hash', 'hashes')}`,
        ),
    }).catch((error: unknown) => {
      interrupted.signal.throwIfAborted();
      throw error;
    });
    const { garbage, waiting, abandonedMarks, expired } = collection;
    const objects = garbage.reduce((sum, hash) => sum + hash.objects, abandonedMarks + expired);
    const bytes = garbage.reduce((sum, hash) => sum + hash.bytes, 0);
    const rows = garbage.map((one) => [
      one.sha256,
      words(one.reason),
      count(one.objects),
      size(one.bytes),
    ]);
    const amount = `${counted(objects, 'object')} (${size(bytes)})`;
    const summary = apply ? `Erased ${amount}.` : `Would erase ${amount}. Add --apply to do so.`;
    const young = `Left ${counted(waiting, 'hash', 'hashes')} within the grace period of ${count(graceSecs)} s.`;
    return {
      data: { applied: apply, graceSecs, objects, bytes, ...collection },
      text: [
        ...table(['Hash', 'Why', 'Objects', 'Size'], rows, ['Objects', 'Size']),
        objects > 0 ? summary : 'There is nothing to erase.',
        ...(waiting > 0 ? [young] : []),
      ],
    };
  };

const REPAIR_ADVICE =
  'Files with lost claims or a lost sidecar are not served, although nobody deleted them. A copy that skips empty files, or is cut short, does this. Copy the rest if you still can, or else run: buzz-media-server verify --repair';

export const verify =
  ({ repair = false }: { repair?: boolean }): Work =>
  async ({ store, progress }) => {
    progress('Restoring claims');
    const restored = repair ? await restoreClaims(store) : undefined;
    const data = await verifyStore(store, {
      onProgress: (blobs) => progress(`Hashed ${counted(blobs, 'blob')}`),
    });
    const rows = data.damage.map(({ key, problem }) => [key, words(problem)]);
    const lost = data.damage.filter(({ problem }) => problem.startsWith('lost_')).length;
    const verdict =
      rows.length > 0 ? `Found ${counted(rows.length, 'damaged object')}.` : 'Nothing is damaged.';
    return {
      data: { ...data, restored },
      hasFailed: rows.length > 0,
      text: [
        ...table(['Key', 'Problem'], rows),
        ...(restored
          ? [
              `Gave ${counted(restored.owned, 'file')} back to their owners, and kept ${count(restored.ownerless)} whose owners are unknown.`,
            ]
          : []),
        `Hashed ${counted(data.blobs, 'blob')} (${size(data.bytes)}). ${verdict}`,
        ...(lost > 0 ? [REPAIR_ADVICE] : []),
        ...(rows.length > lost
          ? ['Uploading the original file again repairs a damaged or missing object.']
          : []),
      ],
    };
  };

export async function posters({
  store,
  settings,
  progress,
  openLibrary,
}: CommandContext): Promise<Outcome> {
  // Opening the library prepares the temporary folder.
  await openLibrary();
  const data = { made: 0, failed: [] as string[] };
  for (const community of communitiesOf(settings)) {
    const { made, failed } = await addPosters(store, community, {
      tempFolder: join(settings.dataFolder, 'tmp'),
      onProgress: (here) => progress(`Made ${counted(data.made + here, 'poster')}`),
    });
    data.made += made;
    data.failed.push(...failed);
  }
  const hasFailed = data.failed.length > 0;
  const failure = `${counted(data.failed.length, 'video')} got none: ffmpeg is not installed, or cannot decode them.`;
  return {
    data,
    hasFailed,
    text: [
      ...table(
        ['Without a poster'],
        data.failed.map((sha256) => [sha256]),
      ),
      `Made ${counted(data.made, 'poster')}.`,
      ...(hasFailed ? [failure] : []),
    ],
  };
}
