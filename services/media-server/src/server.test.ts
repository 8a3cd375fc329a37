import { expect, test } from 'vitest';
import { beginUpload, call, download, nextAnswer, someone, upload } from '../test/client.ts';
import { communitiesFile, serve, serveTeam } from '../test/servers.ts';

const HELLO = Buffer.from('hello');
const DEFAULT_ID = '00000000-0000-4000-8000-000000000001';
const OTHER = { id: 'aaaaaaaa-0000-4000-8000-000000000000', baseUrl: 'http://localhost/media' };
const MEMBERS = { BUZZ_MEDIA_MEMBERS: someone.pubkey };

const logged = ({ logs }, words) => logs.find(({ msg }) => msg.includes(words));
const fromFile = (entry) => ({ BUZZ_MEDIA_COMMUNITIES: communitiesFile([{ ...OTHER, ...entry }]) });

test.each([
  ['no members', () => serve(), 'public'],
  ['anyone', () => serve({ BUZZ_MEDIA_MEMBERS: 'anyone' }), 'public'],
  ['listed members', () => serve(MEMBERS), 'members'],
  ['the setting', () => serve({ ...MEMBERS, BUZZ_REQUIRE_MEDIA_GET_AUTH: 'false' }), 'public'],
  ['members in a file', () => serve(fromFile({ members: [someone.pubkey] })), 'members'],
  ['the file', () => serve(fromFile({ members: [someone.pubkey], reads: 'public' })), 'public'],
  ['members in the store', () => serveTeam([[someone, 'member']]), 'members'],
  [
    'anyone and an admin',
    () => serveTeam([[someone, 'admin']], { BUZZ_MEDIA_MEMBERS: 'anyone' }),
    'public',
  ],
])('who reads follows from %s, and the start says so', async (_, start, reads) => {
  const server = await start();
  await upload(server, HELLO);
  expect((await download(server, HELLO)).status).toBe(reads === 'public' ? 200 : 401);
  expect(logged(server, 'listening').communities).toMatchObject([{ reads }]);
  expect((await call(server, 'GET', '/info')).json.reads).toBe(reads);
});

test('members in the store are enough for a server that others can reach', async () => {
  const server = await serveTeam([[someone, 'member']], {
    BUZZ_MEDIA_BASE_URL: 'https://a.example/media',
  });
  const headers = { host: 'a.example', 'x-forwarded-for': '8.8.8.8' };
  expect((await upload(server, HELLO, { headers })).status).toBe(201);
});

test('the start names the communities that the store holds and the settings lack', async () => {
  const first = await serve();
  await upload(first, HELLO);
  const BUZZ_MEDIA_DATA_DIR = first.folder;
  const moved = await serve({ BUZZ_MEDIA_DATA_DIR, ...fromFile({}) });
  expect(logged(moved, 'the settings lack')).toMatchObject({ level: 40, ids: [DEFAULT_ID] });
  expect(logged(await serve({ BUZZ_MEDIA_DATA_DIR }), 'the settings lack')).toBeUndefined();
});

test('without a communities file, a reload says that there is nothing to read', async () => {
  const server = await serve();
  await server.reload();
  expect(logged(server, 'nothing to reload')).toBeDefined();
  expect(logged(server, 'reloaded')).toBeUndefined();
});

test('a shutdown cuts off an upload that outlasts its setting', async () => {
  const server = await serve({ BUZZ_MEDIA_SHUTDOWN_SECS: '1' });
  const socket = await beginUpload(server, HELLO, { expect: '100-continue' });
  await nextAnswer(socket);
  await server.close();
  expect(await socket.toArray()).toEqual([]);
});
