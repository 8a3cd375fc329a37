import { fixture, freePort, hasProgram, scratchFolder } from '@buzz/test-support';
import { chownSync, existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npubEncode, nsecEncode } from 'nostr-tools/nip19';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  download,
  hashOf,
  newUser,
  putJson,
  remove,
  reportOf,
  someone,
  upload,
} from '../../test/client.ts';
import { describeEachStore, describeOnMinio, operate, serve } from '../../test/servers.ts';

const photo = fixture('photo.jpg');
const HELLO = Buffer.from('hello');

let skippedMs = 0;

/** The server runs in this process, and remembers by this clock. */
function fiveSecondsLater() {
  skippedMs += 5000;
  const now = () => Performance.prototype.now.call(performance) + skippedMs;
  const clock = vi.spyOn(performance, 'now').mockImplementation(now);
  onTestFinished(() => clock.mockRestore());
}

async function serveWithOperator(settings) {
  const server = await serve(settings);
  return { server, run: (...args) => operate(server.variables, ...args) };
}

describeEachStore((storeSettings) => {
  test('check, inventory and gc work beside a running server', async () => {
    const { server, run } = await serveWithOperator({
      ...(await storeSettings()),
      BUZZ_STORAGE_SWEEP_MAX_OBJECTS: '1',
    });
    await Promise.all([upload(server, photo), upload(server, HELLO)]);
    await remove(server, photo);
    expect(await run('check', '--json')).toMatchObject({ code: 0, json: { ok: true } });
    expect((await run('gc')).stdout).toMatch(/nothing to erase.\nLeft 1 hash within the grace/);
    expect((await run('gc', '--grace', '0')).stdout).toMatch(
      /deleted +4 .*\n\nWould erase 4 objects/,
    );
    expect((await run('gc', '--apply', '--grace', '0', '--json')).json).toMatchObject({
      applied: true,
      garbage: [{ sha256: hashOf(photo), objects: 4 }],
    });
    expect((await run('inventory', '--json')).json).toMatchObject({
      physical: { objects: 4 },
      logical: { objects: 1, bytes: 5 },
      unknown: { objects: 0 },
    });
    expect((await download(server, HELLO)).bytes).toEqual(HELLO);
  });
});

test('a takedown reaches a server that remembers the blob within 5 s, and is undone', async () => {
  const { server, run } = await serveWithOperator();
  const { json } = await upload(server, photo);
  expect((await download(server, photo)).status).toBe(200);
  expect((await run('takedown', json.url, '--reason', 'notice 7')).stdout).toContain(
    'Kept 5 objects',
  );
  expect((await upload(server, photo)).outcome).toBe('403 taken_down');
  fiveSecondsLater();
  expect((await download(server, photo)).status).toBe(404);
  expect((await run('takedown')).stdout).toMatch(/hidden +1 +notice 7\n[^]*npub1/);

  expect((await run('takedown', '--undo', json.sha256)).code).toBe(0);
  expect((await download(server, photo)).status).toBe(200);
  const erased = await run('takedown', '--erase', json.sha256);
  expect(erased.stdout, erased.stderr).toContain('Erased 5 objects');
  expect(existsSync(join(server.folder, `objects/${json.sha256}.jpg`))).toBe(false);
  expect(await run('takedown', '--undo', json.sha256, '--json')).toMatchObject({
    code: 1,
    json: { outcome: 'erased' },
  });
});

test("a reporter's text cannot steer the terminal, in a table or in JSON", async () => {
  const { server, run } = await serveWithOperator();
  const text = '\u001b[2Jfine\r\nForged row\u009b1m\u202e';
  await upload(server, HELLO);
  await putJson(server, '/report', reportOf(HELLO, someone, text));
  const [table, { stdout, json }] = await Promise.all([run('reports'), run('reports', '--json')]);
  expect(table.stdout.trim().split('\n')).toHaveLength(2);
  expect(table.stdout).toContain('spam: \\u001b[2Jfine');
  expect(table.stdout + stdout).toMatch(/^[ -~\n]+$/);
  expect(json).toMatchObject([{ text, reporter: someone.pubkey }]);
  expect((await run('reports', '--dismiss', hashOf(HELLO))).stdout).toBe('Dismissed 1 report.\n');
});

test('verify fails on a changed byte until the file is uploaded again', async () => {
  const { server, run } = await serveWithOperator();
  await upload(server, HELLO);
  writeFileSync(join(server.folder, `objects/${hashOf(HELLO)}.txt`), 'jello');
  expect(await run('verify')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('wrong hash'),
  });
  await upload(server, HELLO);
  expect(await run('verify', '--json')).toMatchObject({ code: 0, json: { blobs: 1, damage: [] } });
});

test('verify finds a restore that skipped empty files, gc spares it, and --repair mends it', async () => {
  const { server, run } = await serveWithOperator();
  await upload(server, HELLO);
  for (const name of readdirSync(server.folder, { recursive: true })) {
    const path = join(server.folder, name);
    if (statSync(path).isFile() && statSync(path).size === 0) rmSync(path);
  }
  expect(await run('verify')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/lost claims[^]*verify --repair/),
  });
  expect((await run('gc', '--apply', '--grace', '0')).stdout).toContain('nothing to erase');
  expect(await run('verify', '--repair')).toMatchObject({ code: 0 });
  expect((await download(server, HELLO)).bytes).toEqual(HELLO);
  expect((await remove(server, HELLO)).status).toBe(204);
});

test('a member is added, counted, removed and purged while the server runs', async () => {
  const { server, run } = await serveWithOperator();
  const npub = npubEncode(someone.pubkey);
  const added = await run('members', 'add', npub, '--name', 'Zoë \u001b[2J', '--role', 'admin');
  expect(added.stdout, added.stderr).toMatch(
    /^Zoë \[2J is an admin[^]*only members may upload or read/,
  );
  fiveSecondsLater();
  expect((await upload(server, HELLO)).status).toBe(201);
  expect((await upload(server, HELLO, { user: newUser() })).outcome).toBe('403 not_a_member');
  const [members, usage] = await Promise.all([run('members', '--json'), run('usage')]);
  expect(members.json).toMatchObject([{ npub, role: 'admin', source: 'store' }]);
  expect(usage.stdout).toMatch(new RegExp(`${npub} +1 +5 B +Zoë`));

  expect((await run('members', 'remove', npub, '--json')).json.isRemoved).toBe(true);
  fiveSecondsLater();
  expect((await upload(server, photo)).outcome).toBe('403 not_a_member');
  const blob = join(server.folder, `objects/${hashOf(HELLO)}.txt`);
  expect((await run('purge', npub)).stdout).toContain('Would remove 1 file.');
  expect(existsSync(blob)).toBe(true);
  expect((await run('purge', npub, '--apply')).stdout).toContain('Removed 1 file.');
  expect(existsSync(blob)).toBe(false);
});

test('a private key that is given for an npub is not repeated', async () => {
  const nsec = nsecEncode(Buffer.alloc(32, 1));
  const { code, stderr } = await operate({}, 'members', 'add', nsec);
  expect([code, stderr]).toEqual([1, expect.stringContaining('private key')]);
  expect(stderr).not.toContain(nsec);
});

test.skipIf(!hasProgram('ffmpeg'))('posters gives a stored video its poster', async () => {
  const server = await serve({}, { ffmpeg: false });
  const { json } = await upload(server, fixture('video.mp4'));
  expect(json.thumb).toBeUndefined();
  expect((await operate(server.variables, 'posters')).stdout).toBe('Made 1 poster.\n');
  expect((await upload(server, fixture('video.mp4'))).json.thumb).toContain('.thumb.jpg');
});

test('--version prints the version', async () => {
  expect((await operate({}, '--version')).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test.each([
  [['takedown', hashOf(HELLO)], 'sees no store there'],
  [['takedown', 'abc'], 'Use a SHA-256'],
  [['takedown', '--erase'], 'name the blob'],
  [['gc', '--grace', '-1'], 'whole number'],
  [['members', 'add', 'npub1x'], 'Name the person by an npub'],
  [['members', 'add', someone.pubkey, '--community', 'x.example'], 'no such community'],
  [['inventroy'], 'unknown command'],
])('%j is refused in a line', async (args, problem) => {
  const { code, stderr } = await operate({}, ...args);
  expect([code, stderr]).toEqual([1, expect.stringContaining(problem)]);
  expect(stderr).not.toContain('    at ');
});

test.skipIf(process.getuid?.() !== 0)("root may not write into another user's store", async () => {
  const BUZZ_MEDIA_DATA_DIR = scratchFolder(onTestFinished);
  await operate({ BUZZ_MEDIA_DATA_DIR }, 'check');
  chownSync(join(BUZZ_MEDIA_DATA_DIR, 'objects'), 1000, 1000);
  const { stderr } = await operate({ BUZZ_MEDIA_DATA_DIR }, 'takedown', hashOf(HELLO));
  expect(stderr).toContain('belongs to user 1000');
});

describeOnMinio((newBucket) => {
  test.each([
    ['BUZZ_S3_BUCKET', () => 'no-such-bucket'],
    ['BUZZ_S3_REGION', () => 'us-west-2'],
    ['BUZZ_S3_ACCESS_KEY', () => 'unknown'],
    ['BUZZ_S3_SECRET_KEY', () => 'mistyped'],
    ['BUZZ_S3_ADDRESSING_STYLE', () => 'virtual'],
    ['BUZZ_S3_ENDPOINT', async () => `http://127.0.0.1:${await freePort()}`],
  ])('check names a wrong %s', async (name, wrongValue) => {
    const settings = { ...(await newBucket()), [name]: await wrongValue() };
    const { code, stdout } = await operate(settings, 'check');
    expect([code, stdout]).toEqual([1, expect.stringMatching(`FAILED .*${name}`)]);
    expect(stdout).not.toContain(settings.BUZZ_S3_SECRET_KEY);
  });
});
