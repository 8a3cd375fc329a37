import { TokenError } from '@buzz/blossom-auth';
import type { MirrorRequest } from '@buzz/media-library';
import * as z from 'zod';
import { departureOf, readJson } from '../http/body.ts';
import type { RequestContext } from '../http/context.ts';
import { RequestError } from '../http/errors.ts';
import { permit, senderOf, stored } from './upload.ts';

const bodySchema = z.object({ url: z.string() });

/** BUD-04. */
export async function mirror(c: RequestContext): Promise<Response> {
  const { admission, library, settings } = c.env.services;
  const sender = senderOf(c, permit(c));
  if (!settings.allowsMirror)
    throw new RequestError('mirror_off', 'This server does not fetch URLs. Upload the file.');
  const signal = departureOf(c);
  const { data } = bodySchema.safeParse(await readJson(c));
  if (!data) throw new RequestError('bad_request', 'Send {"url": "https://..."} as the body.');

  const request: MirrorRequest = {
    ...sender,
    url: data.url,
    signal,
    authorize(body) {
      try {
        sender.authorize?.(body);
      } catch (error) {
        // Here it is the origin that is wrong, and signing again would not help.
        if (!(error instanceof TokenError) || error.code !== 'token_wrong_hash') throw error;
        throw new RequestError(
          'hash_mismatch',
          `The URL holds a file whose hash is ${body.sha256}, which the token does not name.`,
        );
      }
    },
  };
  const result = await admission.uploads.run(
    sender.uploader,
    () => library.mirror(request),
    signal,
  );
  return stored(c, sender.community, result);
}
