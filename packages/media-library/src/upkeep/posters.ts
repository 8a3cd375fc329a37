import { blobKey, KEYS, thumbKey } from '@buzz/bucket-index';
import { makePoster } from '@buzz/media-transform';
import type { ByteSource } from '@buzz/media-validation';
import pMap from 'p-map';
import { lookUp } from '../look-up.ts';
import { getBytes, keysOf, listKeys, putJson } from '../objects.ts';
import type { Place } from '../owners/claims.ts';
import { rewriteEntries } from '../owners/entries.ts';
import { previewFields, readSidecar } from '../sidecar.ts';
import { StoreError, type Store } from '../store.ts';
import type { Community } from '../upload/request.ts';
import type { WorkshopOptions } from '../upload/workshop.ts';

const VIDEOS_AT_ONCE = 2;

/** What `addPosters` needs to run ffmpeg. */
export interface PosterOptions extends Pick<WorkshopOptions, 'tempFolder' | 'ffmpeg'> {
  onProgress?: (made: number) => unknown;
}

/** Reads by range, since a poster needs only a video's index and a few frames. */
function storedSource(store: Store, key: string, size: number): ByteSource {
  async function read(start: number, length: number): Promise<Uint8Array> {
    const end = Math.min(size, start + length) - 1;
    const bytes = end < start ? new Uint8Array() : await getBytes(store, key, { start, end });
    if (!bytes) throw new StoreError(new Error(`${key} has gone while it was read.`));
    return bytes;
  }
  return { size, read };
}

/** Gives a community's stored videos their posters. `failed` holds the hashes that got none. */
export async function addPosters(
  store: Store,
  { id: community, baseUrl }: Community,
  options: PosterOptions,
): Promise<{ made: number; failed: string[] }> {
  const result = { made: 0, failed: [] as string[] };
  const isServed = async (sha256: string): Promise<boolean> =>
    typeof (await lookUp(store, { community, sha256, variant: 'blob' })) !== 'string';

  async function addPoster({ sha256 }: Place): Promise<void> {
    const before = await readSidecar(store, community, sha256);
    if (typeof before === 'string' || before.thumb_url || !before.mime_type.startsWith('video/'))
      return;
    if (!(await isServed(sha256))) return;
    const video = storedSource(store, blobKey(sha256, before.ext), before.size);
    const poster = await makePoster(video, {
      tempFolder: options.tempFolder,
      ffmpeg: options.ffmpeg,
    });
    if (!poster) return void result.failed.push(sha256);

    await store.put(thumbKey(sha256), poster.thumbnail, 'image/jpeg');
    // Writing the sidecar of a video that was deleted meanwhile could bring it back after its collection.
    if (!(await isServed(sha256))) return;
    const sidecar = { ...before, ...previewFields(baseUrl, sha256, poster) };
    // The lists go first, so that a run that is cut off is completed by the next.
    const claims = await listKeys(store, KEYS.claim, { sha256, community });
    await rewriteEntries(store, claims, (entry) => (entry.sidecar ? { ...entry, sidecar } : entry));
    await putJson(store, KEYS.sidecar.key({ community, sha256 }), sidecar);
    result.made += 1;
    await options.onProgress?.(result.made);
  }

  await pMap(keysOf(store, KEYS.sidecar, { community }), addPoster, {
    concurrency: VIDEOS_AT_ONCE,
  });
  return result;
}
