import { isExtension, sidecarKey } from '@buzz/bucket-index';
import { buffer } from 'node:stream/consumers';
import * as z from 'zod';
import { StoreError, type Store } from './store.ts';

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
const sidecarSchema = z.object({
  dim: optionalText,
  blurhash: optionalText,
  thumb_url: optionalText,
  ext: z.string().refine(isExtension),
  mime_type: z.string().regex(/^[\w.+-]+\/[\w.+-]+(?:;[ -~]*)?$/),
  size: z.int().nonnegative(),
  uploaded_at: optionalNumber,
  duration_secs: optionalNumber,
});

/** What a community knows of a blob. Its presence is what lets that community read it. */
export type Sidecar = z.output<typeof sidecarSchema>;

function parseSidecar(bytes: Uint8Array): Sidecar | 'unreadable' {
  try {
    return sidecarSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return 'unreadable';
  }
}

/** A store that fails gives an error, which is not the same as either word. */
export async function readSidecar(
  store: Store,
  community: string,
  sha256: string,
): Promise<Sidecar | 'absent' | 'unreadable'> {
  const stream = await store.get(sidecarKey(community, sha256));
  if (!stream) return 'absent';
  return parseSidecar(
    await buffer(stream).catch((error: unknown) => Promise.reject(new StoreError(error))),
  );
}
