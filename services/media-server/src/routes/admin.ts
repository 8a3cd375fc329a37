import { ROLES, type Community } from '@buzz/media-library';
import * as z from 'zod';
import { communityOf, requireRole } from '../access/access.ts';
import type { Roster } from '../access/roster.ts';
import { signerOf } from '../access/signer.ts';
import { empty, json, type Answer } from '../http/answer.ts';
import { readJson } from '../http/body.ts';
import type { Handler, RoutedExchange } from '../http/context.ts';
import { RequestError } from '../http/errors.ts';
import type { Route } from '../http/router.ts';
import { checked, hashInPath, pubkeyInPath } from './parameters.ts';

type AdminHandler = (exchange: RoutedExchange, community: Community) => Promise<Answer>;

const memberSchema = z.object({
  role: z.enum(ROLES, { error: 'use admin, member or reader.' }),
  name: z.string({ error: 'use text.' }).optional(),
});
const takedownSchema = z.object({ reason: z.string({ error: 'use text.' }).default('') });

const unixSeconds = (time: Date): number => Math.floor(time.getTime() / 1000);

function forAdmins(method: string, path: string, handle: AdminHandler): Route {
  const guarded: Handler = async (exchange) => {
    const community = communityOf(exchange);
    await requireRole(exchange, community, signerOf(exchange, community, 'admin'), 'admin');
    return handle(exchange, community);
  };
  return [method, [`/admin${path}`, `/media/admin${path}`], 'admin', guarded];
}

const usage: AdminHandler = async ({ services: { library } }, { id }) => {
  const [rows, members] = await Promise.all([
    library.moderation.usage(id),
    library.members.list(id),
  ]);
  const names = new Map(members.map(({ pubkey, name }) => [pubkey, name || undefined]));
  const named = rows.map(({ sponsor, ...row }) => ({
    ...row,
    name: names.get(row.pubkey),
    owner: sponsor,
  }));
  return json(200, named);
};

const reports: AdminHandler = async ({ services: { library } }, community) => {
  const byBlob = new Map<string, { sha256: string; blob: unknown; reports: object[] }>();
  for (const { sha256, file, reporter, type, text, receivedAt } of await library.moderation.reports(
    community,
  )) {
    const row = byBlob.get(sha256) ?? { sha256, blob: file, reports: [] };
    row.reports.push({ reporter, type, content: text, at: unixSeconds(receivedAt) });
    byBlob.set(sha256, row);
  }
  return json(200, [...byBlob.values()]);
};

/** An admin acts on their own community. Only the operator's commands act on all, or erase. */
export const MODERATION: Route[] = [
  forAdmins('GET', '/usage', usage),
  forAdmins('GET', '/reports', reports),
  forAdmins('DELETE', '/reports/:sha256', async (exchange, { id }) => {
    await exchange.services.library.moderation.dismiss(id, hashInPath(exchange));
    return empty(204);
  }),
  forAdmins('GET', '/takedowns', async ({ services: { library } }, { id }) => {
    const rows = (await library.moderation.takedowns(id)).map(
      ({ sha256, reason, takenDownAt }) => ({
        sha256,
        reason,
        at: unixSeconds(takenDownAt),
      }),
    );
    return json(200, rows);
  }),
  forAdmins('PUT', '/takedowns/:sha256', async (exchange, { id }) => {
    const { reason } = checked(takedownSchema, await readJson(exchange));
    await exchange.services.library.moderation.takeDown(id, hashInPath(exchange), reason);
    return empty(204);
  }),
  forAdmins('DELETE', '/takedowns/:sha256', async (exchange, { id }) => {
    if ((await exchange.services.library.moderation.undo(id, hashInPath(exchange))) !== 'undone')
      throw new RequestError('not_found', 'No admin of this community has taken that file down.');
    return empty(204);
  }),
];

/** For the command alone: an app that mounts the routes keeps its members its own way. */
export function memberRoutes(roster: Roster): Route[] {
  function inSettings({ headers }: RoutedExchange): ReadonlySet<string> {
    const members = roster.communityAt(headers.host ?? '')?.members;
    return typeof members === 'object' ? members : new Set();
  }

  return [
    forAdmins('GET', '/members', async (exchange, { id }) => {
      const stored = await exchange.services.library.members.list(id);
      const fixed = inSettings(exchange);
      const rows = new Map<string, { pubkey: string; role: string; name?: string | undefined }>();
      for (const pubkey of fixed) rows.set(pubkey, { pubkey, role: 'member' });
      for (const { pubkey, role, name } of stored)
        rows.set(pubkey, { pubkey, role, name: name || undefined });
      const sourceOf = (pubkey: string): string => (fixed.has(pubkey) ? 'settings' : 'store');
      return json(
        200,
        [...rows.values()].map((row) => ({ ...row, source: sourceOf(row.pubkey) })),
      );
    }),
    forAdmins('PUT', '/members/:pubkey', async (exchange, { id }) => {
      const member = {
        pubkey: pubkeyInPath(exchange),
        ...checked(memberSchema, await readJson(exchange)),
      };
      await exchange.services.library.members.set(id, member);
      return empty(204);
    }),
    forAdmins('DELETE', '/members/:pubkey', async (exchange, { id }) => {
      const pubkey = pubkeyInPath(exchange);
      if (inSettings(exchange).has(pubkey))
        throw new RequestError(
          'member_in_settings',
          "This key is listed in the server's settings.",
        );
      if (!(await exchange.services.library.members.remove(id, pubkey)))
        throw new RequestError('not_found', 'This key is not a member here.');
      return empty(204);
    }),
  ];
}
