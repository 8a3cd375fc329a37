import { fixture, freePort, scratchFolder } from '@buzz/test-support';
import { chownSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { download, hashOf, putJson, remove, reportOf, someone, upload } from '../../test/client.ts';
import { describeEachStore, describeOnMinio, operate, serve } from '../../test/servers.ts';

const photo = fixture('photo.jpg');
const HELLO = Buffer.from('hello');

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
  await sleep(5001);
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
  writeFileSync(join(server.folder, `objects/${hashOf(HELLO)}.bin`), 'jello');
  expect(await run('verify')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('wrong hash'),
  });
  await upload(server, HELLO);
  expect(await run('verify', '--json')).toMatchObject({ code: 0, json: { blobs: 1, damage: [] } });
});

test.each([
  [['takedown', hashOf(HELLO)], 'sees no store there'],
  [['takedown', 'abc'], 'Use a SHA-256'],
  [['takedown', '--erase'], 'name the blob'],
  [['gc', '--grace', '-1'], 'whole number'],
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
