import { isSha256, thumbKey } from '@buzz/bucket-index';
import * as z from 'zod';
import { communityOf, communityToWrite } from '../access/access.ts';
import { accountOf, signerOf } from '../access/signer.ts';
import { empty, json, type Answer } from '../http/answer.ts';
import { disconnectSignal } from '../http/body.ts';
import type { RoutedExchange } from '../http/context.ts';
import { notFound, RequestError } from '../http/errors.ts';
import { wholeNumber } from '../settings/environment.ts';
import { checked, hashInPath, parameterOf, pubkeyInPath } from './parameters.ts';
import { permit } from './upload.ts';

const querySchema = z.object({
  cursor: z
    .string()
    .refine(isSha256, { error: "use the hash of the last page's last blob." })
    .optional(),
  limit: wholeNumber(1).optional(),
  since: wholeNumber(0).optional(),
  until: wholeNumber(0).optional(),
});

/** A blob that is somebody else's gets the same answer as one that is not there. */
export const notOwned = (): RequestError =>
  new RequestError('not_found', 'This key owns no such file here.');

/** BUD-12. It needs no role, so that a removed member still sees their files. */
export async function list(exchange: RoutedExchange): Promise<Answer> {
  const { admission, library } = exchange.services;
  const community = communityOf(exchange);
  const owner = pubkeyInPath(exchange);
  const signer = signerOf(exchange, community, 'list');
  if (signer.pubkey !== owner)
    throw new RequestError('not_the_owner', 'A key may list only its own files.');

  const given = Object.entries(exchange.request.query()).filter(([, value]) => value !== '');
  const query = checked(querySchema, Object.fromEntries(given));
  const page = await admission.lists.run(
    accountOf(signer),
    () => library.list(community, owner, query),
    disconnectSignal(exchange),
  );
  return json(200, page);
}

/** Gives the descriptor of a file that the signer has here, and the token's name to that file. */
export async function claimAgain(exchange: RoutedExchange): Promise<Answer> {
  const { admission, library } = exchange.services;
  const sha256 = hashInPath(exchange);
  const { community, signer } = await permit(exchange, 'upload', sha256);
  const { name } = signer.token;
  const descriptor = await admission.changes.run(accountOf(signer), () =>
    name === undefined
      ? library.owned(community, signer.pubkey, sha256)
      : library.rename(community, signer.pubkey, sha256, name),
  );
  // A file that is damaged must be sent again, which repairs it.
  if (!descriptor || !(await library.isServed(community.id, sha256))) throw notOwned();
  return json(200, { ...descriptor, wasOwned: true });
}

/** BUD-12. It needs no role either. */
export async function remove(exchange: RoutedExchange): Promise<Answer> {
  const name = parameterOf(exchange, 'name');
  const [sha256 = ''] = name.split('.');
  if (!isSha256(sha256)) throw notFound();
  if (name === thumbKey(sha256))
    throw new RequestError('bad_request', 'A thumbnail goes only with its file. Delete that.');
  const { library } = exchange.services;
  const community = await communityToWrite(exchange);
  const { pubkey } = signerOf(exchange, community, 'delete', sha256);
  if (!(await library.delete(community.id, pubkey, sha256))) throw notOwned();
  return empty(204, { 'X-Still-Served': String(await library.isServed(community.id, sha256)) });
}
