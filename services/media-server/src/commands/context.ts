import type { MediaLibrary, Store } from '@buzz/media-library';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { authorityOf, hostOfCommunity, type ConfiguredCommunity } from '../communities.ts';
import { SettingError } from '../settings/environment.ts';
import type { Settings } from '../settings/settings.ts';
import type { Outcome } from './output.ts';

export interface CommandContext {
  settings: Settings;
  store: Store;
  progress: (status: string) => void;
  openLibrary: () => Promise<MediaLibrary>;
}

export type Work = (context: CommandContext) => Promise<Outcome>;

/** A blob as an operator names it. */
export type BlobName = { sha256: string } | { linkId: string };

/** The operator asked for something that cannot be done. The message says what to do. */
export class CommandError extends Error {}

/** All that the settings describe, or the one with this host or id. */
export function communitiesOf(settings: Settings, wanted?: string): ConfiguredCommunity[] {
  const all = settings.readCommunities(settings.bind.port);
  if (wanted === undefined) return all;
  const found = all.filter(
    ({ id, baseUrl }) =>
      id === wanted.toLowerCase() || authorityOf(baseUrl) === authorityOf(wanted),
  );
  if (found.length > 0) return found;
  const hosts = all.map(hostOfCommunity).join(', ');
  throw new CommandError(`The settings have no such community. They have: ${hosts}.`);
}

/** Gives the host of a community by its id, if the settings name one. */
export function hostsOf(settings: Settings): Map<string, string> {
  return new Map(communitiesOf(settings).map((one) => [one.id, hostOfCommunity(one)]));
}

/**
 * A command in the wrong folder would report an empty store, or take a blob down where no server
 * looks. And what another user writes there, the server could not read.
 */
export async function checkDataFolder(
  { s3, dataFolder }: Settings,
  { mayBeNew = false } = {},
): Promise<void> {
  if (s3) return;
  const refuse = (fix: string): Error => new SettingError('BUZZ_MEDIA_DATA_DIR', dataFolder, fix);
  const objects = await stat(join(dataFolder, 'objects')).catch(() => undefined);
  if (!objects && !mayBeNew)
    throw refuse("this user sees no store there. Run this with the server's user and settings.");
  if (objects && objects.uid !== (process.getuid?.() ?? objects.uid))
    throw refuse(`the store belongs to user ${objects.uid}. Run this as that user.`);
}
