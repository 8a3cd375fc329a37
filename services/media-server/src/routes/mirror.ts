import { TokenError } from '@buzz/blossom-auth';
import type { MirrorRequest } from '@buzz/media-library';
import * as z from 'zod';
import { json, type Answer } from '../http/answer.ts';
import { disconnectSignal, readJson } from '../http/body.ts';
import type { RoutedExchange } from '../http/context.ts';
import { RequestError } from '../http/errors.ts';
import { checked } from './parameters.ts';
import { permit, senderOf, storeInTurn } from './upload.ts';

const bodySchema = z.object({ url: z.string({ error: 'give the URL of the file.' }) });

/** BUD-04. */
export async function mirror(exchange: RoutedExchange): Promise<Answer> {
  const { library, switches } = exchange.services;
  const permitted = await permit(exchange, 'upload');
  if (!switches.allowsMirror)
    throw new RequestError('mirror_off', 'This server does not fetch URLs.');
  const signal = disconnectSignal(exchange);
  const { url } = checked(bodySchema, await readJson(exchange));

  const sender = senderOf(exchange, permitted);
  const request: MirrorRequest = {
    ...sender,
    url,
    signal,
    async authorize(body) {
      try {
        await sender.authorize?.(body);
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
  const stored = await storeInTurn(exchange, permitted, signal, () => library.mirror(request));
  return json(stored.status, stored.body);
}
