import { verifyReport } from '@buzz/blossom-auth';
import { communityToWrite, requireRole } from '../access/access.ts';
import { checkSignature } from '../access/signature.ts';
import { accountOf, sponsorOf } from '../access/signer.ts';
import { empty, type Answer } from '../http/answer.ts';
import { readJson } from '../http/body.ts';
import type { RoutedExchange } from '../http/context.ts';
import { notFound } from '../http/errors.ts';

/** BUD-09. Whoever may read a blob may report it. */
export async function report(exchange: RoutedExchange): Promise<Answer> {
  const { admission, library, membership } = exchange.services;
  const community = await communityToWrite(exchange);
  const verified = verifyReport(await readJson(exchange), { checkSignature });
  const { pubkey, created_at: createdAt } = verified.event;
  const signer = { pubkey, sponsor: sponsorOf(exchange, { pubkey, createdAt }) };
  if (await membership.hasPrivateReads(community))
    await requireRole(exchange, community, signer, 'reader');

  // Keys cost nothing, so the community has a limit too.
  const isKept = await admission.reports.run(accountOf(signer), () =>
    admission.allReports.run(community.id, () => library.report(community.id, verified)),
  );
  if (!isKept) throw notFound();
  return empty(204);
}
