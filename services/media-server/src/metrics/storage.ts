import type { Inventory, Usage } from '@buzz/bucket-index';
import type { Sweeper } from '@buzz/media-library/upkeep';
import { Gauge, type Registry } from 'prom-client';
import { hostOfCommunity, type Directory } from '../communities.ts';

/** One value, or one for each value of a label. Before it is known there is none, and not a zero. */
type Reading = number | [label: string, value: number][] | undefined;

const ANOMALIES: [name: string, help: string, read: (inventory: Inventory) => number][] = [
  ['orphan_blobs', 'Hashes with a blob and no sidecar.', (all) => all.orphanBlobs.hashes],
  ['orphan_blob_bytes', 'The bytes of orphan blobs.', (all) => all.orphanBlobs.bytes],
  ['orphan_sidecars', 'Sidecars whose hash has no blob.', (all) => all.orphanSidecars],
  ['multi_variant_shas', 'Hashes with several extensions.', (all) => all.multiVariant.hashes],
  ['multi_variant_bytes', 'The bytes of all their variants.', (all) => all.multiVariant.bytes],
  ['unknown_key_objects', 'Keys of no known class.', (all) => all.unknown.objects],
  ['unknown_key_bytes', 'The bytes under unknown keys.', (all) => all.unknown.bytes],
];

/** buzz's gauges, by its names and labels. They are read from the sweeper at each scrape. */
export function storageMetrics(
  registry: Registry,
  sweeper: Sweeper,
  directory: () => Directory,
): void {
  function gauge(name: string, help: string, read: () => Reading, label?: string): void {
    const metric = new Gauge({
      name: `buzz_${name}`,
      help,
      labelNames: label ? [label] : [],
      registers: [],
      collect() {
        const reading = read();
        this.reset();
        if (typeof reading === 'number') this.set(reading);
        else if (reading) for (const [of, value] of reading) this.labels(of).set(value);
        else this.remove({});
      },
    });
    registry.registerMetric(metric);
  }
  const swept = (read: (inventory: Inventory) => Reading) => (): Reading =>
    sweeper.snapshot && read(sweeper.snapshot.inventory);

  for (const unit of ['bytes', 'objects'] satisfies (keyof Usage)[]) {
    const total = swept((all) => [
      ['physical', all.physical[unit]],
      ['logical', all.logical[unit]],
    ]);
    const byHost = swept((all) =>
      directory().communities.map((one) => [
        hostOfCommunity(one),
        all.communities[one.id]?.[unit] ?? 0,
      ]),
    );
    gauge(`total_storage_${unit}`, `The ${unit} in the store.`, total, 'kind');
    gauge(`community_storage_${unit}`, `A community's logical ${unit}.`, byHost, 'community');
  }
  for (const [name, help, read] of ANOMALIES) gauge(`storage_${name}`, help, swept(read));
  gauge(
    'storage_unmapped_community_bytes',
    'The logical bytes of communities that this server does not know.',
    swept((all) =>
      directory().communities.reduce(
        (rest, { id }) => rest - (all.communities[id]?.bytes ?? 0),
        all.logical.bytes,
      ),
    ),
  );

  gauge('storage_sweep_ok', 'Whether the last sweep succeeded.', () =>
    sweeper.lastAttempt?.isOk ? 1 : 0,
  );
  gauge('storage_sweep_failures', 'Failed sweeps since the start.', () => sweeper.failures);
  gauge(
    'storage_sweep_duration_seconds',
    'How long the last sweep took.',
    () => sweeper.lastAttempt?.durationSecs,
  );
  gauge(
    'storage_sweep_age_seconds',
    'The age of the last good sweep.',
    () => sweeper.snapshot && (Date.now() - sweeper.snapshot.takenAt) / 1000,
  );
}
