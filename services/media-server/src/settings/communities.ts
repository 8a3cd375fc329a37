import { isCommunityId } from '@buzz/bucket-index';
import { readFileSync } from 'node:fs';
import { decode } from 'nostr-tools/nip19';
import * as z from 'zod';
import { authorityOf, isLoopback, type ConfiguredCommunity } from '../communities.ts';
import { flag, type Environment, type SettingError } from './environment.ts';
import { policyName, readPolicy } from './policy.ts';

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

export function publicKeyOf(text: string): string | undefined {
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
  .transform((entries, context): ReadonlySet<string> | 'anyone' => {
    if (entries.length === 1 && entries[0]?.toLowerCase() === 'anyone') return 'anyone';
    const keys = entries.map(publicKeyOf);
    const position = keys.indexOf(undefined) + 1;
    if (position > 0) context.addIssue(`entry ${position} is not a public key: ${MEMBERS_FIX}`);
    return new Set(keys.filter((key) => key !== undefined));
  });

/** Strict, since a misspelt "reads" or "members" would be ignored without a word. */
const communitiesFile = z
  .array(
    z.strictObject({
      id: communityId,
      baseUrl,
      members: members.optional(),
      reads: z.enum(['public', 'members'], { error: 'use "public" or "members".' }).optional(),
      policy: policyName.optional(),
    }),
    { error: 'use a JSON list of {"id", "baseUrl", "members", "reads", "policy"}.' },
  )
  .min(1, { error: 'list at least one community.' });

type Entry = z.infer<typeof communitiesFile>[number];

function readFile(environment: Environment, path: string): Entry[] {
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
  for (const identify of [({ id }: Entry) => id, (entry: Entry) => authorityOf(entry.baseUrl)]) {
    const repeated = data.map(identify).find((name, index, names) => names.indexOf(name) !== index);
    if (repeated)
      throw environment.error(
        FILE,
        `two communities have ${repeated}: give each its own id and host.`,
      );
  }
  return data;
}

function readSingle(environment: Environment, port: number): Entry {
  const isPrivate = environment.read(PRIVATE_READS, flag);
  return {
    id: environment.read(ID, communityId) ?? DEFAULT_COMMUNITY_ID,
    baseUrl: environment.read(BASE_URL, baseUrl) ?? `http://localhost:${port}/media`,
    members: environment.read(MEMBERS, members),
    ...(isPrivate !== undefined && { reads: isPrivate ? 'members' : 'public' }),
  };
}

export function readCommunities(
  environment: Environment,
  bind: { host: string; port: number },
): ConfiguredCommunity[] {
  const path = environment.text(FILE);
  if (path)
    environment.forbid(
      [BASE_URL, MEMBERS, ID, PRIVATE_READS],
      `unset this, and say it for each community in ${FILE}.`,
    );
  const membersSetting = path ? `"members" in ${FILE}` : MEMBERS;

  function exposureOf(url: string): SettingError | undefined {
    const fix = `is reachable from other machines, so set ${membersSetting} to the keys that may upload, or to "anyone". Or first run "buzz-media-server members add".`;
    if (!isLoopback(bind.host))
      return environment.error('BUZZ_MEDIA_BIND_ADDR', `this address ${fix}`);
    return isLoopback(url) ? undefined : environment.error(path ? FILE : BASE_URL, `${url} ${fix}`);
  }

  const entries = path ? readFile(environment, path) : [readSingle(environment, bind.port)];
  return entries.map((entry) => {
    const unlessListed = entry.members ? undefined : exposureOf(entry.baseUrl);
    return {
      ...entry,
      members: entry.members ?? (unlessListed ? new Set() : 'local'),
      membersSetting,
      unlessListed,
      reads: entry.reads,
      policy: readPolicy(environment, entry.policy),
    };
  });
}
