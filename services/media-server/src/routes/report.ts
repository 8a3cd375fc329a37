import { verifyReport } from '@buzz/blossom-auth';
import { checkMember, communityToWrite } from '../http/access.ts';
import { readJson } from '../http/body.ts';
import type { RequestContext } from '../http/context.ts';
import { notFound } from '../http/errors.ts';
import { checkSignature } from '../signature.ts';

/** BUD-09. Whoever may read a blob may report it. */
export async function report(c: RequestContext): Promise<Response> {
  const { admission, library } = c.env.services;
  const community = communityToWrite(c);
  const verified = verifyReport(await readJson(c), { checkSignature });
  const { pubkey } = verified.event;
  if (community.reads === 'members') checkMember(community, pubkey);

  // Keys cost nothing, so the community has a limit too.
  const isKept = await admission.reportsByKey.run(pubkey, () =>
    admission.reportsByCommunity.run(community.id, () => library.report(community.id, verified)),
  );
  if (!isKept) throw notFound();
  return c.body(null, 204);
}
