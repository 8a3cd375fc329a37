import { fixture } from '@buzz/test-support';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  agentOf,
  ask,
  call,
  follow,
  hashOf,
  newUser,
  putJson,
  remove,
  reportOf,
  share,
  upload,
} from '../../test/client.ts';
import { communitiesFile, serveTeam } from '../../test/servers.ts';

const [admin, member, reader, stranger] = [newUser(), newUser(), newUser(), newUser()];
const TEAM = [
  [admin, 'admin', 'Admin'],
  [member, 'member', 'Мембер'],
  [reader, 'reader'],
];
const [HELLO, OTHER] = [Buffer.from('hello'), Buffer.from('other')];

const manage = (server, method, path, body, user = admin) =>
  ask(server, user, 'admin', method, `/admin${path}`, { body });
const read = (server, user, bytes, path = '') =>
  ask(server, user, 'get', 'GET', `${path}/${hashOf(bytes)}`);
const whoIs = async (server, user) => (await ask(server, user, 'list', 'GET', '/me')).json;

test('each role may do what it should, and no more', async () => {
  const server = await serveTeam(TEAM);
  await upload(server, HELLO, { user: member });
  const outcomesOf = async (user) => [
    (await whoIs(server, user)).role,
    (await read(server, user, HELLO)).outcome,
    (await putJson(server, '/report', reportOf(HELLO, user), user.headers)).outcome,
    (await upload(server, HELLO, { user })).outcome,
    (await share(server, HELLO, user)).outcome,
    (await manage(server, 'GET', '/members', undefined, user)).outcome,
  ];
  const [no, outside] = ['403 not_allowed', '403 not_a_member'];
  const asMember = ['member', '200', '204', '200', '201', no];
  const asReader = ['reader', '200', '204', no, no, no];
  const asNobody = [null, outside, outside, outside, outside, outside];
  for (const [user, outcomes] of [
    [admin, ['admin', '200', '204', '200', '201', '200']],
    [member, asMember],
    [reader, asReader],
    [stranger, asNobody],
    [agentOf(admin), asMember],
    [agentOf(member), asMember],
    [agentOf(reader), asReader],
    [agentOf(stranger), asNobody],
  ])
    expect(await outcomesOf(user)).toEqual(outcomes);
});

test('every admin route needs an admin, with a token for this server', async () => {
  const server = await serveTeam(TEAM);
  const key = member.pubkey;
  for (const route of [
    ...['members', 'usage', 'reports', 'takedowns'].map((name) => `GET /${name}`),
    ...['members', 'takedowns'].map((name) => `PUT /${name}/${key}`),
    ...['members', 'reports', 'takedowns'].map((name) => `DELETE /${name}/${key}`),
  ]) {
    const [method, path] = route.split(' ');
    const outcomeWith = async (user, verb, scope) =>
      (await ask(server, user, verb, method, `/media/admin${path}`, { scope })).outcome;
    expect(await outcomeWith(member, 'admin'), route).toBe('403 not_allowed');
    expect(await outcomeWith(admin, 'list'), route).toBe('401 token_wrong_verb');
    expect(await outcomeWith(admin, 'admin', { servers: ['b.example'] })).toBe(
      '401 token_wrong_server',
    );
  }
});

test('an admin adds and removes a member, who keeps only their own files', async () => {
  const server = await serveTeam(TEAM, { BUZZ_MEDIA_MEMBERS: member.pubkey });
  const [path, agent] = [`/members/${stranger.pubkey}`, agentOf(stranger)];
  expect((await manage(server, 'PUT', path, { role: 'owner' })).outcome).toBe('400 bad_request');
  expect((await manage(server, 'PUT', path, { role: 'member', name: 'New' })).status).toBe(204);
  expect(await whoIs(server, stranger)).toEqual({
    pubkey: stranger.pubkey,
    role: 'member',
    name: 'New',
  });
  expect((await manage(server, 'GET', '/members')).json).toEqual(
    expect.arrayContaining([
      { pubkey: member.pubkey, role: 'member', name: 'Мембер', source: 'settings' },
      { pubkey: stranger.pubkey, role: 'member', name: 'New', source: 'store' },
    ]),
  );
  await upload(server, HELLO, { user: stranger });
  await upload(server, OTHER, { user: agent });
  const links = [
    (await share(server, HELLO, stranger)).json,
    (await share(server, OTHER, agent)).json,
  ];
  const linkStatuses = () =>
    Promise.all(links.map(async (link) => (await follow(server, link)).status));
  expect(await linkStatuses()).toEqual([200, 200]);

  expect((await manage(server, 'DELETE', path)).status).toBe(204);
  expect(await linkStatuses()).toEqual([404, 404]);
  for (const user of [stranger, agent]) {
    expect((await upload(server, HELLO, { user })).outcome).toBe('403 not_a_member');
    expect((await read(server, user, HELLO)).outcome).toBe('403 not_a_member');
  }
  expect((await read(server, stranger, HELLO, '/files')).bytes).toEqual(HELLO);
  expect((await read(server, stranger, OTHER, '/files')).status).toBe(404);
  expect(
    (await ask(server, stranger, 'list', 'GET', `/list/${stranger.pubkey}`)).json,
  ).toHaveLength(1);
  expect((await remove(server, HELLO, stranger)).status).toBe(204);

  expect((await manage(server, 'DELETE', path)).status).toBe(404);
  expect((await manage(server, 'DELETE', `/members/${member.pubkey}`)).outcome).toBe(
    '409 member_in_settings',
  );
  expect(JSON.stringify(server.logs)).not.toMatch(
    new RegExp(`${stranger.pubkey}|${member.pubkey}`),
  );
});

test('an admin sees usage and reports, and takes a file down in their own community alone', async () => {
  const own = { id: 'aaaaaaaa-0000-4000-8000-000000000000', baseUrl: 'http://localhost/media' };
  const other = {
    id: own.id.replace('a', 'b'),
    baseUrl: 'http://b.example/media',
    members: 'anyone',
  };
  const server = await serveTeam(TEAM, { BUZZ_MEDIA_COMMUNITIES: communitiesFile([own, other]) });
  const here = { ...server, url: server.url.replace('127.0.0.1', 'localhost') };
  const photo = fixture('photo.jpg');
  const sha256 = hashOf(photo);
  const { thumb } = (await upload(here, photo, { user: member })).json;
  await upload(server, photo, { headers: { host: 'b.example' } });
  const link = (await share(here, photo, member)).json;
  await putJson(here, '/report', reportOf(photo, reader, '<b>spam</b>'));

  expect((await manage(here, 'GET', '/usage')).json).toEqual([
    { pubkey: member.pubkey, name: 'Мембер', files: 1, bytes: photo.length },
  ]);
  const report = {
    reporter: reader.pubkey,
    type: 'spam',
    content: '<b>spam</b>',
    at: expect.any(Number),
  };
  expect((await manage(here, 'GET', '/reports')).json).toMatchObject([
    { sha256, blob: { thumb }, reports: [report] },
  ]);

  const statuses = async () => [
    (await read(here, reader, photo)).status,
    (await follow(here, link)).status,
    (await call(server, 'GET', `/${sha256}`, { host: 'b.example' })).status,
  ];
  expect((await manage(here, 'PUT', `/takedowns/${sha256}`, { reason: 'spam' })).status).toBe(204);
  expect(await statuses()).toEqual([404, 404, 200]);
  expect((await upload(here, photo, { user: member })).outcome).toBe('403 taken_down');
  expect((await manage(here, 'GET', '/takedowns')).json).toMatchObject([
    { sha256, reason: 'spam' },
  ]);
  expect((await manage(here, 'DELETE', `/takedowns/${sha256}`)).status).toBe(204);
  expect(await statuses()).toEqual([200, 404, 200]);
  expect((await manage(here, 'DELETE', `/takedowns/${sha256}`)).status).toBe(404);
  await manage(here, 'DELETE', `/reports/${sha256}`);
  expect((await manage(here, 'GET', '/reports')).json).toEqual([]);
});

describe('an agent', () => {
  test('gets in only where agents are allowed, by a tag for its own key that covers the time', async () => {
    const server = await serveTeam(TEAM);
    const now = Math.floor(Date.now() / 1000);
    const outcomeFor = async (user, at = server) => (await upload(at, HELLO, { user })).outcome;
    expect(await outcomeFor(agentOf(member, `kind=1&created_at<${now + 600}`))).toBe('201');
    expect(await outcomeFor(agentOf(member, `created_at<${now - 600}`))).toBe(
      '401 token_bad_auth_tag',
    );
    expect(await outcomeFor({ ...newUser(), headers: agentOf(member).headers })).toBe(
      '401 token_bad_auth_tag',
    );
    const closed = await serveTeam(TEAM, { BUZZ_ALLOW_NIP_OA_AUTH: '' });
    expect(await outcomeFor(agentOf(member), closed)).toBe('403 not_a_member');
  });

  test.each([
    [{ BUZZ_MEDIA_QUOTA_BYTES: '9' }, '429 quota_exceeded'],
    [{ BUZZ_MEDIA_UPLOADS_PER_MINUTE: '1' }, '429 rate_limited'],
  ])("counts against its owner's %j", async (settings, refusal) => {
    const server = await serveTeam(TEAM, settings);
    expect((await upload(server, HELLO, { user: agentOf(member) })).status).toBe(201);
    for (const user of [member, agentOf(member)])
      expect((await upload(server, OTHER, { user })).outcome).toBe(refusal);
    expect((await upload(server, OTHER, { user: admin })).status).toBe(201);
  });
});

test('a private read takes its token from a cookie too, and a token that has passed once is judged again', async () => {
  const server = await serveTeam(TEAM);
  for (const bytes of [HELLO, OTHER]) await upload(server, bytes, { user: member });
  vi.setSystemTime(Date.now());
  onTestFinished(() => vi.useRealTimers());
  const agent = agentOf(reader);
  const authorization = await agent.token('get', { hashes: [hashOf(HELLO)], lifetimeSecs: 60 });
  const cookie = `theme=dark; nostr_get=${authorization.slice('Nostr '.length)}`;
  const outcomeOf = async (bytes, headers, method = 'GET') =>
    (await call(server, method, `/${hashOf(bytes)}`, headers)).outcome;

  for (const headers of [{ authorization }, { cookie }]) {
    expect(await outcomeOf(HELLO, { ...headers, ...agent.headers })).toBe('200');
    expect(await outcomeOf(OTHER, { ...headers, ...agent.headers })).toBe('401 token_wrong_hash');
    expect(await outcomeOf(HELLO, headers)).toBe('403 not_a_member');
  }
  expect(await outcomeOf(HELLO, { cookie }, 'DELETE')).toBe('401 token_missing');
  vi.setSystemTime(Date.now() + 60_000);
  expect(await outcomeOf(HELLO, { authorization, ...agent.headers })).toBe('401 token_expired');
});
