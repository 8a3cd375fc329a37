import type { Role } from '@buzz/media-library';
import { purge, type Purge } from '@buzz/media-library/upkeep';
import { npubEncode } from 'nostr-tools/nip19';
import { hostOfCommunity, type ConfiguredCommunity } from '../communities.ts';
import { publicKeyOf } from '../settings/communities.ts';
import type { Settings } from '../settings/settings.ts';
import { describeStore } from '../storage.ts';
import { CommandError, communitiesOf, hostsOf, type Work } from './context.ts';
import { count, counted, size, table } from './output.ts';

type Where = { community?: string };

function pubkeyOf(text: string): string {
  const key = text.trim().replace(/^nostr:/i, '');
  const pubkey = publicKeyOf(key);
  if (pubkey) return pubkey;
  throw new CommandError(
    /^nsec1/i.test(key)
      ? 'That is a private key, which nobody should pass on. Ask for the npub.'
      : 'Name the person by an npub, or a public key of 64 hex digits.',
  );
}

function soleCommunity(settings: Settings, where: Where): ConfiguredCommunity {
  const all = communitiesOf(settings, where.community);
  if (all[0] && all.length === 1) return all[0];
  throw new CommandError(`Add --community with one of: ${all.map(hostOfCommunity).join(', ')}.`);
}

const inSettings = ({ members }: ConfiguredCommunity): string[] =>
  typeof members === 'object' ? [...members] : [];

/** The store cannot keep out someone whom the settings let in. */
function stillLetIn(community: ConfiguredCommunity, pubkey: string): string[] {
  const { members, membersSetting } = community;
  if (members === 'anyone') return [`Anyone may still upload, since ${membersSetting} says so.`];
  return inSettings(community).includes(pubkey)
    ? [`${membersSetting} lists this key, so it stays a member until you remove it there.`]
    : [];
}

export const listMembers =
  (where: Where): Work =>
  async ({ settings, openLibrary }) => {
    const library = await openLibrary();
    const data = [];
    for (const community of communitiesOf(settings, where.community)) {
      const stored = await library.members.list(community.id);
      const others = inSettings(community).filter((key) => !stored.some((m) => m.pubkey === key));
      const all = [
        ...stored.map((member) => ({ ...member, source: 'store' })),
        ...others.map((pubkey) => ({ pubkey, name: '', role: 'member', source: 'settings' })),
      ];
      const host = hostOfCommunity(community);
      data.push(...all.map((one) => ({ host, npub: npubEncode(one.pubkey), ...one })));
    }
    const rows = data.map(({ host, npub, role, source, name }) => [host, npub, role, source, name]);
    const none = ['No members are listed. Add one with: buzz-media-server members add NPUB'];
    return {
      data,
      text: rows.length > 0 ? table(['Host', 'Key', 'Role', 'Kept in', 'Name'], rows) : none,
    };
  };

export const addMember =
  (key: string, options: Where & { name?: string; role?: Role }): Work =>
  async ({ settings, openLibrary }) => {
    const [pubkey, community] = [pubkeyOf(key), soleCommunity(settings, options)];
    const { members } = await openLibrary();
    const isFirst = community.members === 'local' && !(await members.areListed(community.id));
    const role = options.role ?? (await members.find(community.id, pubkey))?.role ?? 'member';
    const member = await members.set(community.id, { pubkey, role, name: options.name });
    const who = member.name || npubEncode(pubkey);
    const access = community.reads === 'public' ? 'upload' : 'upload or read';
    return {
      data: { host: hostOfCommunity(community), npub: npubEncode(pubkey), ...member },
      text: [
        `${who} is ${role === 'admin' ? 'an' : 'a'} ${role} of ${hostOfCommunity(community)}, within 5 s on every server that uses ${describeStore(settings)}.`,
        ...(isFirst ? [`This is the first member. From now on only members may ${access}.`] : []),
      ],
    };
  };

export const removeMember =
  (key: string, where: Where): Work =>
  async ({ settings, openLibrary }) => {
    const [pubkey, community] = [pubkeyOf(key), soleCommunity(settings, where)];
    const isRemoved = await (await openLibrary()).members.remove(community.id, pubkey);
    const outcome = isRemoved
      ? 'is removed, and their links have ended. Their files stay until they delete them, or you purge them.'
      : 'is not among the members in the store.';
    return {
      data: { pubkey, isRemoved },
      text: [`${npubEncode(pubkey)} ${outcome}`, ...stillLetIn(community, pubkey)],
      hasFailed: !isRemoved || inSettings(community).includes(pubkey),
    };
  };

export const usage =
  (where: Where): Work =>
  async ({ settings, openLibrary }) => {
    const { members, moderation } = await openLibrary();
    const data = [];
    const rows: string[][] = [];
    for (const community of communitiesOf(settings, where.community)) {
      const host = hostOfCommunity(community);
      const names = new Map((await members.list(community.id)).map((m) => [m.pubkey, m.name]));
      for (const used of await moderation.usage(community.id)) {
        const { pubkey, sponsor } = used;
        const [npub, name = ''] = [npubEncode(pubkey), names.get(pubkey)];
        const agentOf = sponsor && `agent of ${names.get(sponsor) || npubEncode(sponsor)}`;
        data.push({ host, npub, name, ...used });
        rows.push([host, npub, count(used.files), size(used.bytes), name || (agentOf ?? '')]);
      }
    }
    const head = ['Host', 'Key', 'Files', 'Size', 'Name'];
    return {
      data,
      text: rows.length > 0 ? table(head, rows, ['Files', 'Size']) : ['Nobody owns a file.'],
    };
  };

function amountsIn(found: Purge): string[] {
  const amounts: [number, string][] = [
    [found.files.length, 'file'],
    [found.links, 'link'],
    [found.unfinishedUploads, 'unfinished upload'],
    [found.reports, 'report'],
    [found.records, 'upload record'],
    [found.memberships, 'membership'],
    [found.agents.length, 'agent'],
  ];
  return amounts.filter(([number]) => number > 0).map(([number, noun]) => counted(number, noun));
}

export const purgePerson =
  (key: string, { apply = false, ...where }: Where & { apply?: boolean }): Work =>
  async ({ settings, store, progress }) => {
    const pubkey = pubkeyOf(key);
    const community = where.community && soleCommunity(settings, where).id;
    progress('Looking through the store');
    const found = await purge(store, pubkey, { apply, community });
    const hosts = hostsOf(settings);
    const rows = found.files.map((file) => [
      file.sha256,
      hosts.get(file.community) ?? file.community,
      size(file.size),
      file.isShared ? 'stays for its other owners' : '',
    ]);
    const amount = amountsIn(found).join(', ');
    const summary = apply ? `Removed ${amount}.` : `Would remove ${amount}. Add --apply to do so.`;
    return {
      data: { applied: apply, pubkey, ...found },
      text: [
        ...table(['Hash', 'Host', 'Size', ''], rows, ['Size']),
        ...found.agents.map((agent) => `This includes the agent ${npubEncode(agent)}.`),
        amount ? summary : 'This key owns nothing here.',
        ...communitiesOf(settings, where.community).flatMap((one) => stillLetIn(one, pubkey)),
      ],
    };
  };
