import { isSha256, thumbKey } from '@buzz/bucket-index';
import type { Community, ReadableFile, Variant } from '@buzz/media-library';
import { extname } from 'node:path';
import { checkRead, communityOf, roleOf } from '../access/access.ts';
import { readerOf } from '../access/signer.ts';
import type { Answer } from '../http/answer.ts';
import { andThen, type Eventually, type Exchange, type RoutedExchange } from '../http/context.ts';
import { notFound } from '../http/errors.ts';
import { absent, fileAnswer, fileHeaders, type FileHeaders } from './file-answer.ts';

const HASH_LENGTH = 64;
const THUMBNAIL_ENDING = thumbKey('0'.repeat(HASH_LENGTH)).slice(HASH_LENGTH);

/** A link always leads to the same bytes, and their hash is not for its recipient. */
const LINK_ETAG = '"shared"';

/** Built once for as long as the library remembers the file, or the link. */
const built = new WeakMap<object, FileHeaders>();

function remember(key: object, headers: FileHeaders): FileHeaders {
  built.set(key, headers);
  return headers;
}

function findFile(
  exchange: Exchange,
  { id }: Community,
  sha256: string,
  variant: Variant,
): Eventually<ReadableFile> {
  const { library } = exchange.services;
  return (
    library.recall(id, sha256, variant) ??
    library.find(id, sha256, variant).then((file) => {
      if (typeof file === 'string') throw absent(exchange, file);
      return file;
    })
  );
}

/** BUD-01. `name` is a hash, with any extension or none. */
export function readByHash(exchange: Exchange, name: string): Eventually<Answer> {
  const [sha256, ending] = [name.slice(0, HASH_LENGTH), name.slice(HASH_LENGTH)];
  if (!isSha256(sha256) || (ending[0] ?? '.') !== '.') throw notFound();
  return readFile(exchange, sha256, ending);
}

/** The same for a name that is known to be a hash and an `ending`, which is empty or starts with a dot. */
export function readFile(exchange: Exchange, sha256: string, ending: string): Eventually<Answer> {
  const variant = ending === THUMBNAIL_ENDING ? 'thumbnail' : 'blob';
  const community = communityOf(exchange);

  return andThen(checkRead(exchange, community, sha256), (isPrivate) =>
    andThen(findFile(exchange, community, sha256, variant), (file) => {
      const audience = isPrivate ? 'private' : 'public';
      const known = built.get(file);
      if (known?.audience === audience) return fileAnswer(exchange, file, known);
      const etag = variant === 'blob' ? `"${sha256}"` : `"${sha256}-thumb-${file.size}"`;
      const headers = remember(file, fileHeaders(file, { audience, etag, name: file.name }));
      return fileAnswer(exchange, file, headers);
    }),
  );
}

function linkHeaders(file: ReadableFile, name = `file${extname(file.name)}`): FileHeaders {
  const more = { 'X-Robots-Tag': 'noindex' };
  return fileHeaders(file, { audience: 'private', etag: LINK_ETAG, name, more });
}

/** A link needs no token, and lives only while its maker is a member. */
export function readByLink(exchange: Exchange, id: string): Eventually<Answer> {
  const community = communityOf(exchange);
  const { links } = exchange.services.library;
  return andThen(links.recall(community.id, id) ?? links.find(community.id, id), (link) => {
    if (!link) throw absent(exchange, 'link_absent');
    const maker = { pubkey: link.owner, sponsor: link.sponsor };
    return andThen(roleOf(exchange, community, maker), (role) => {
      if (!role) throw absent(exchange, 'link_owner_removed');
      return andThen(findFile(exchange, community, link.sha256, 'blob'), (file) =>
        fileAnswer(exchange, file, built.get(link) ?? remember(link, linkHeaders(file, link.name))),
      );
    });
  });
}

/** An owner's download, under their own name for it. A removed member can still take their files away. */
export async function readOwn(exchange: RoutedExchange, sha256: string): Promise<Answer> {
  const community = communityOf(exchange);
  const { pubkey } = readerOf(exchange, community, sha256);
  const owned = await exchange.services.library.owned(community, pubkey, sha256);
  if (!owned) throw notFound();
  const file = await findFile(exchange, community, sha256, 'blob');
  const name = owned.name ?? file.name;
  const headers = fileHeaders(file, { audience: 'private', etag: `"${sha256}"`, name });
  return fileAnswer(exchange, file, headers);
}
