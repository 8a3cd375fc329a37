import { isExtension, sidecarKey, thumbKey } from '@buzz/bucket-index';
import type { Preview } from '@buzz/media-transform';
import * as z from 'zod';
import { getJson } from './objects.ts';
import type { Store } from './store.ts';

const optionalText = z
  .string()
  .nullish()
  .transform((text) => text ?? '');
const optionalNumber = z
  .number()
  .nonnegative()
  .nullish()
  .transform((number) => number ?? undefined);

/** The extension and the type end up in a key and in headers, so they are checked when read. */
export const sidecarSchema = z.object({
  dim: optionalText,
  blurhash: optionalText,
  thumb_url: optionalText,
  ext: z.string().refine(isExtension),
  mime_type: z.string().regex(/^[\w.+-]+\/[\w.+-]+(?:;[ -~]*)?$/),
  size: z.int().nonnegative(),
  uploaded_at: optionalNumber,
  duration_secs: optionalNumber,
  /** Whether the blob needs a claim to be read. buzz's have no flag, and no owners. */
  claimed: z.boolean().catch(false),
});

/** What a community knows of a blob. Its presence is what lets that community read it. */
export type Sidecar = z.output<typeof sidecarSchema>;

export const thumbUrl = (baseUrl: string, sha256: string): string =>
  `${baseUrl}/${thumbKey(sha256)}`;

export function previewFields(
  baseUrl: string,
  sha256: string,
  preview: Preview | undefined,
): Pick<Sidecar, 'blurhash' | 'thumb_url'> {
  return { blurhash: preview?.blurhash ?? '', thumb_url: preview ? thumbUrl(baseUrl, sha256) : '' };
}

/** A store that fails gives an error, which is not the same as either word. */
export async function readSidecar(
  store: Store,
  community: string,
  sha256: string,
): Promise<Sidecar | 'absent' | 'unreadable'> {
  const json = await getJson(store, sidecarKey(community, sha256));
  return json === undefined ? 'absent' : (sidecarSchema.safeParse(json).data ?? 'unreadable');
}
