import { isCommunityId } from '@buzz/bucket-index';
import { readFileSync } from 'node:fs';
import { decode } from 'nostr-tools/nip19';
import * as z from 'zod';
import { authorityOf, isLoopback, type Community } from '../communities.ts';
import { flag, type Environment } from './environment.ts';

/** Part of the stored format: sidecars lie under it, whatever the host is called. */
const DEFAULT_COMMUNITY_ID = '00000000-0000-4000-8000-000000000001';

const FILE = 'BUZZ_MEDIA_COMMUNITIES';
const MEMBERS = 'BUZZ_MEDIA_MEMBERS';
const BASE_URL = 'BUZZ_MEDIA_BASE_URL';
const ID = 'BUZZ_MEDIA_COMMUNITY_ID';
const PRIVATE_READS = 'BUZZ_REQUIRE_MEDIA_GET_AUTH';

const ID_FIX = { error: 'use a UUID, such as uuidgen prints.' };
const communityId = z.string(ID_FIX).toLowerCase().refine(isCommunityId, ID_FIX);

const BASE_URL_FIX = {
  error: 'use an http or https URL that ends in /media, with no slash after.',
};
const baseUrl = z
  .url({ protocol: /^https?$/, normalize: true, ...BASE_URL_FIX })
  .regex(/^https?:\/\/[^/@?#]+(?:\/[^?#]*)?\/media$/, BASE_URL_FIX);

function publicKeyOf(text: string): string | undefined {
  if (/^[0-9a-f]{64}$/i.test(text)) return text.toLowerCase();
  try {
    const { type, data } = decode(text);
    return type === 'npub' && data.length === 64 ? data : undefined;
  } catch {
    return undefined;
  }
}

const MEMBERS_FIX = 'list npubs or hex public keys, or use "anyone" alone.';
const members = z
  .union(
    [
      z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean)),
      z.array(z.string().trim()),
    ],
    { error: MEMBERS_FIX },
  )
  .transform((entries, context): Community['members'] => {
    if (entries.length === 1 && entries[0]?.toLowerCase() === 'anyone') return 'anyone';
    const keys = entries.map(publicKeyOf);
    const position = keys.indexOf(undefined) + 1;
    if (position > 0) context.addIssue(`entry ${position} is not a public key: ${MEMBERS_FIX}`);
    return new Set(keys.filter((key) => key !== undefined));
  });

/** Strict, since a misspelt "reads" would leave a private community public. */
const communitiesFile = z
  .array(
    z.strictObject({
      id: communityId,
      baseUrl,
      members: members.optional(),
      reads: z
        .enum(['public', 'members'], { error: 'use "public" or "members".' })
        .default('public'),
    }),
    { error: 'use a JSON list of {"id", "baseUrl", "members", "reads"}.' },
  )
  .min(1, { error: 'list at least one community.' });

function readFile(environment: Environment, path: string): Community[] {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)));
  } catch (error) {
    throw environment.error(
      FILE,
      `name a JSON file in UTF-8 (${error instanceof Error ? error.message.replace(/\s+/g, ' ') : ''}).`,
    );
  }
  const { data, error } = communitiesFile.safeParse(json);
  if (error) {
    const problems = error.issues.map(
      (issue) => `${z.core.toDotPath(issue.path) || 'the file'}: ${issue.message}`,
    );
    throw environment.error(FILE, problems.join(' '));
  }
  for (const identify of [
    ({ id }: Pick<Community, 'id'>) => id,
    (entry: Pick<Community, 'baseUrl'>) => authorityOf(entry.baseUrl),
  ]) {
    const repeated = data.map(identify).find((name, index, names) => names.indexOf(name) !== index);
    if (repeated)
      throw environment.error(
        FILE,
        `two communities have ${repeated}: give each its own id and host.`,
      );
  }
  return data.map((entry) => ({
    ...entry,
    members: entry.members,
    membersSetting: `"members" in ${FILE}`,
  }));
}

function readSingle(environment: Environment, port: number): Community {
  return {
    id: environment.read(ID, communityId) ?? DEFAULT_COMMUNITY_ID,
    baseUrl: environment.read(BASE_URL, baseUrl) ?? `http://localhost:${port}/media`,
    members: environment.read(MEMBERS, members),
    membersSetting: MEMBERS,
    reads: environment.read(PRIVATE_READS, flag) ? 'members' : 'public',
  };
}

/** Nobody should open a server to the whole network by accident. */
function checkExposure(
  environment: Environment,
  community: Community,
  bindHost: string,
  urlSetting: string,
): void {
  if (community.members) return;
  const fix = `is reachable from other machines, so set ${community.membersSetting} to the keys that may upload, or to "anyone".`;
  if (!isLoopback(bindHost)) throw environment.error('BUZZ_MEDIA_BIND_ADDR', `this address ${fix}`);
  if (!isLoopback(community.baseUrl))
    throw environment.error(urlSetting, `${community.baseUrl} ${fix}`);
}

export function readCommunities(
  environment: Environment,
  bind: { host: string; port: number },
): Community[] {
  const path = environment.text(FILE);
  if (path)
    environment.forbid(
      [BASE_URL, MEMBERS, ID, PRIVATE_READS],
      `unset this, and say it for each community in ${FILE}.`,
    );
  const communities = path ? readFile(environment, path) : [readSingle(environment, bind.port)];
  for (const community of communities)
    checkExposure(environment, community, bind.host, path ? FILE : BASE_URL);
  return communities;
}
