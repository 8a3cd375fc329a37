import { isSha256 } from '@buzz/bucket-index';
import type { Community } from '@buzz/media-library';
import { communityOf, communityToWrite, requireRole } from '../access/access.ts';
import { accountOf, signerOf } from '../access/signer.ts';
import { empty, json, type Answer } from '../http/answer.ts';
import type { RoutedExchange } from '../http/context.ts';
import { RequestError } from '../http/errors.ts';
import { notOwned } from './owned.ts';
import { parameterOf } from './parameters.ts';

const withUrl = <Link extends { id: string }>(
  { baseUrl }: Community,
  link: Link,
): Link & { url: string } => ({
  ...link,
  url: `${baseUrl}/s/${link.id}`,
});

export async function createLink(exchange: RoutedExchange): Promise<Answer> {
  const { admission, library } = exchange.services;
  const community = await communityToWrite(exchange);
  const signer = signerOf(exchange, community, 'share');
  await requireRole(exchange, community, signer, 'member');

  const { hashes, until } = signer.token;
  const [sha256 = ''] = hashes;
  if (hashes.length !== 1 || !isSha256(sha256))
    throw new RequestError(
      'bad_request',
      "The token needs exactly one x tag, with the file's hash.",
    );
  if (until === undefined)
    throw new RequestError('bad_until', 'The token needs an until tag in whole Unix seconds.');

  const { pubkey: owner, sponsor } = signer;
  const link = await admission.changes.run(accountOf(signer), () =>
    library.links.create({ community: community.id, owner, sponsor, sha256, until }),
  );
  if (!link) throw notOwned();
  return json(201, withUrl(community, link));
}

export async function listLinks(exchange: RoutedExchange): Promise<Answer> {
  const { admission, library } = exchange.services;
  const community = communityOf(exchange);
  const signer = signerOf(exchange, community, 'list');
  const links = await admission.lists.run(accountOf(signer), () =>
    library.links.list(community.id, signer.pubkey),
  );
  return json(
    200,
    links.map((link) => withUrl(community, link)),
  );
}

export async function removeLink(exchange: RoutedExchange): Promise<Answer> {
  const community = await communityToWrite(exchange);
  const { pubkey } = signerOf(exchange, community, 'share');
  const id = parameterOf(exchange, 'id');
  if (!(await exchange.services.library.links.remove(community.id, pubkey, id)))
    throw new RequestError('not_found', 'This key has no such link here.');
  return empty(204);
}
