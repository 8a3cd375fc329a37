import { isSha256, thumbKey } from '@buzz/bucket-index';
import * as z from 'zod';
import { authorize, communityOf, communityToWrite } from '../http/access.ts';
import { departureOf } from '../http/body.ts';
import type { RequestContext } from '../http/context.ts';
import { notFound, RequestError } from '../http/errors.ts';
import { wholeNumber } from '../settings/environment.ts';

const querySchema = z.object({
  cursor: z
    .string()
    .refine(isSha256, { error: "use the hash of the last page's last blob." })
    .optional(),
  limit: wholeNumber(1).optional(),
  since: wholeNumber(0).optional(),
  until: wholeNumber(0).optional(),
});

/** BUD-12. */
export async function list(c: RequestContext): Promise<Response> {
  const { admission, library } = c.env.services;
  const community = communityOf(c);
  const owner = c.req.param('pubkey')?.toLowerCase() ?? '';
  if (!/^[0-9a-f]{64}$/.test(owner))
    throw new RequestError('bad_request', 'The path must end in a public key of 64 hex digits.');
  if (authorize(c, community, 'list', undefined).pubkey !== owner)
    throw new RequestError('not_the_owner', 'A key may list only its own files.');

  const given = Object.entries(c.req.query()).filter(([, value]) => value !== '');
  const { data: query, error } = querySchema.safeParse(Object.fromEntries(given));
  if (error) {
    const problems = error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`);
    throw new RequestError('bad_request', problems.join(' '));
  }
  const inTurn = (): ReturnType<typeof library.list> => library.list(community, owner, query);
  const page = await admission.lists.run(owner, inTurn, departureOf(c));
  return c.json(page, 200, { 'Cache-Control': 'no-store' });
}

/** BUD-12. A blob that is somebody else's gets the same answer as one that is not there. */
export async function remove(c: RequestContext): Promise<Response> {
  const name = c.req.param('name') ?? '';
  const [sha256 = ''] = name.split('.');
  if (!isSha256(sha256)) throw notFound();
  if (name === thumbKey(sha256))
    throw new RequestError('bad_request', 'A thumbnail goes only with its file. Delete that.');
  const community = communityToWrite(c);
  const { pubkey } = authorize(c, community, 'delete', sha256);
  if (!(await c.env.services.library.delete(community.id, pubkey, sha256)))
    throw new RequestError('not_found', 'This key owns no such file here.');
  return c.body(null, 204);
}
