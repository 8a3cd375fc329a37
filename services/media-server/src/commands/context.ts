import type { Store } from '@buzz/media-library';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { hostOfCommunity } from '../communities.ts';
import { SettingError } from '../settings/environment.ts';
import type { Settings } from '../settings/settings.ts';

export interface CommandContext {
  settings: Settings;
  store: Store;
  progress: (status: string) => void;
}

/** Gives the host of a community by its id, if the settings name one. */
export function hostsOf(settings: Settings): Map<string, string> {
  const communities = settings.readCommunities(settings.bind.port);
  return new Map(communities.map((community) => [community.id, hostOfCommunity(community)]));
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
