import { hasProgram } from '@buzz/test-support';
import { readFileSync, writeFileSync } from 'node:fs';
import { nsecEncode } from 'nostr-tools/nip19';
import { afterAll, expect, test } from 'vitest';
import { newPerson, sha256 } from '../../blossom-client/test/people.ts';
import { mediaServer, newUser } from '../test/commands.ts';

const member = newPerson();
const { url } = await mediaServer(afterAll, {
  BUZZ_MEDIA_MEMBERS: member.pubkey,
  BUZZ_ALLOW_NIP_OA_AUTH: 'true',
});
const asMember = (files) =>
  newUser(files, { BUZZ_MEDIA_SERVER: url, BUZZ_PRIVATE_KEY: nsecEncode(member.key) });

test('a member names, renames, shares, reports and unshares a file', async () => {
  const { run, filesIn } = asMember({
    'trip/寺 1.heic': 'refused/phone.heic',
    'trip/.env': 'photo.jpg',
  });
  const {
    lines: [photo, ...others],
  } = await run(['upload', '--json', 'trip']);
  expect([photo.name, others]).toEqual(['寺 1.jpg', []]);
  expect((await run(['rename', photo.url, '.Ναός $(x).jpg'])).code).toBe(0);
  expect((await run(['list'])).lines).toContainEqual(
    expect.stringContaining(`${photo.url}  .Ναός $(x).jpg`),
  );
  await run(['get', '--named', '--out', 'saved/', photo.sha256]);
  expect(filesIn('saved')).toEqual(['_Ναός $(x).jpg']);

  const {
    lines: [link],
  } = await run(['share', '--json', '--for', '2d', photo.url]);
  expect((link.until - photo.uploaded) / 86_400).toBeCloseTo(2, 1);
  expect([(await fetch(photo.url)).status, (await fetch(link.url)).status]).toEqual([401, 200]);
  expect((await run(['links'])).lines).toEqual([expect.stringContaining(link.url)]);
  expect((await run(['report', link.url, '--type', 'spam', '--reason', 'A test'])).code).toBe(0);
  expect((await run(['unshare', link.url])).code).toBe(0);
  expect((await fetch(link.url)).status).toBe(404);
  expect((await run(['share', '--for', '7', photo.url])).code).toBe(2);
});

test("an agent gets in with its owner's tag, and not without", async () => {
  const agent = newUser({ 'a.jpg': 'photo.jpg' }, { BUZZ_MEDIA_SERVER: url });
  const {
    lines: [npub],
  } = await agent.run(['whoami']);
  const {
    lines: [tag],
  } = await asMember().run(['auth-tag', npub, '--for', '1h']);
  const results = await Promise.all(
    ['', 'auth', ` ${tag}\r\n`].map((BUZZ_AUTH_TAG) =>
      agent.run(['upload', 'a.jpg'], { BUZZ_AUTH_TAG }),
    ),
  );
  expect(results.map(({ code }) => code)).toEqual([4, 2, 0]);
  expect(results[0].stderr).toContain('buzz-media whoami');
});

test("the command's own key file is stopped, until --as-is", async () => {
  const { run, path } = asMember();
  writeFileSync(
    path('key.txt'),
    Buffer.from(`\ufeff${Buffer.from(member.key).toString('hex')}\r\n`, 'utf16le'),
  );
  expect(await run(['upload', '--json', 'key.txt'])).toMatchObject({
    code: 1,
    lines: [{ code: 'private_key', error: expect.stringContaining('--as-is') }],
  });
  const { code, lines } = await run(['upload', '--json', '--as-is', '--no-name', 'key.txt']);
  expect([code, lines[0].size, lines[0].name]).toEqual([
    0,
    readFileSync(path('key.txt')).length,
    undefined,
  ]);
});

test('a document is cleaned by default, sent exactly with --as-is, and stopped if it is damaged', async () => {
  const { run, path } = asMember();
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg"><!-- by Ada --><rect width="9" height="9"/></svg>';
  writeFileSync(path('a.svg'), svg);
  writeFileSync(path('b.pdf'), '%PDF-1.7\n\x00\x01 no objects at all');
  const upload = async (...flags) =>
    (await run(['upload', '--json', ...flags, 'a.svg', 'b.pdf'])).lines;

  const [cleaned, stopped] = await upload();
  expect(stopped).toMatchObject({
    code: 'cannot_clean',
    error: expect.stringContaining('--as-is'),
  });
  expect(cleaned).toMatchObject({ name: 'a.svg', cleanedBy: 'device' });
  await run(['get', '-o', 'stored.svg', cleaned.url]);
  expect(readFileSync(path('stored.svg'), 'utf8')).toBe(svg.replace('<!-- by Ada -->', ''));
  expect((await upload('--as-is')).map((line) => line.sha256)).toEqual(
    ['a.svg', 'b.pdf'].map((name) => sha256(readFileSync(path(name)))),
  );
});

test.skipIf(!hasProgram('ffmpeg'))(
  'without ffmpeg here, the server converts the stripped video',
  async () => {
    const { run } = asMember({ 'a.mp4': 'refused/mp3-sound.mp4' });
    const { lines } = await run(['upload', '--json', 'a.mp4'], { PATH: '' });
    expect(lines).toMatchObject([{ cleanedBy: 'server', changes: ['converted'] }]);
  },
);
