import { hasProgram, scratchFolder } from '@buzz/test-support';
import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { call, download, hashOf, remove, upload } from '../test/client.ts';
import { fragileMinio, smallDisk } from '../test/outages.ts';
import { launchAndWait, operate } from '../test/servers.ts';

const PATIENTLY = { timeout: 120_000, interval: 20 };
const MAX_UPLOADS = 3000;
const start = (settings) => launchAndWait({ BUZZ_MEDIA_UPLOADS_PER_MINUTE: '100000', ...settings });
const fileOf = (size) => Buffer.concat([Buffer.from('data\0'), randomBytes(size)]);
const statusOf = async (server, path) => (await call(server, 'GET', path)).status;

/** Four senders who keep uploading to whichever servers are in the list. */
function keepUploading(servers) {
  const load = { acknowledged: [], refusals: new Set(), cutOff: 0 };
  let sent = 0;
  async function send(at) {
    while (sent < MAX_UPLOADS) {
      const file = fileOf((sent += 1) % 8 === 0 ? 700_000 : 2000);
      const answer = await upload(servers[at % servers.length], file).catch(() => undefined);
      if (answer?.status === 201) load.acknowledged.push(file);
      else {
        if (answer) load.refusals.add(answer.outcome);
        else load.cutOff += 1;
        await new Promise((resolve) => setTimeout(resolve, 200));
      }
    }
  }
  const senders = [0, 1, 2, 3].map(send);
  const stop = () => ((sent = MAX_UPLOADS), Promise.all(senders));
  onTestFinished(stop);
  const more = (count) => {
    const goal = load.acknowledged.length + count;
    return vi.waitUntil(() => load.acknowledged.length >= goal, PATIENTLY);
  };
  return Object.assign(load, { stop, more });
}

/** Also after a collection without grace, which must tell leftovers from uploads. */
async function expectIntact(settings, servers, files) {
  expect((await operate(settings, 'gc', '--apply', '--grace', '0')).code).toBe(0);
  for (const [at, file] of files.entries())
    expect(hashOf((await download(servers[at % servers.length], file)).bytes)).toBe(hashOf(file));
  expect((await operate(settings, 'verify', '--json')).json.damage).toEqual([]);
}

async function expectToSurviveKills(settings, count) {
  const servers = await Promise.all(Array.from({ length: count }, () => start(settings)));
  const load = keepUploading(servers);
  for (let round = 0; round < 5; round += 1) {
    await load.more(6 + round);
    const victim = servers[round % count];
    await victim.stop('SIGKILL');
    servers[round % count] = await start({ ...settings, BUZZ_MEDIA_DATA_DIR: victim.folder });
  }
  await load.more(6);
  await load.stop();
  expect([load.cutOff >= 5, [...load.refusals]]).toEqual([true, []]);
  for (const { folder } of servers) expect(readdirSync(join(folder, 'tmp'))).toEqual([]);
  await expectIntact(settings, servers, load.acknowledged);
}

test('on disk, kill -9 during uploads loses none that was acknowledged', async () => {
  await expectToSurviveKills({ BUZZ_MEDIA_DATA_DIR: scratchFolder(onTestFinished) }, 1);
});

test('a full disk gives 507, and reads, deletes and collection go on and make room', async ({
  skip,
}) => {
  const folder = smallDisk(4) ?? skip('This user may not mount a tmpfs.');
  const settings = { BUZZ_MEDIA_DATA_DIR: folder };
  const server = await start(settings);
  const spare = fileOf(400_000);
  await upload(server, spare);
  writeFileSync(join(folder, 'ballast'), Buffer.alloc(2_000_000));

  const load = keepUploading([server]);
  await vi.waitUntil(() => load.refusals.size > 0, PATIENTLY);
  await load.stop();
  expect(() => writeFileSync(join(folder, 'rest'), Buffer.alloc(4_000_000))).toThrow('ENOSPC');
  for (const size of [10, 700_000]) load.refusals.add((await upload(server, fileOf(size))).outcome);
  expect([[...load.refusals], load.cutOff]).toEqual([['507 store_full'], 0]);
  expect(await statusOf(server, '/readyz')).toBe(200);

  expect((await remove(server, spare)).status).toBe(204);
  await expectIntact(settings, [server], load.acknowledged);
  expect((await upload(server, fileOf(300_000))).status).toBe(201);
  rmSync(join(folder, 'ballast'));
  expect((await upload(server, fileOf(700_000))).status).toBe(201);
  expect(readdirSync(join(folder, 'tmp'))).toEqual([]);
});

describe.skipIf(!hasProgram('minio'))('two servers on one MinIO', () => {
  test('kill -9 during uploads loses none that was acknowledged', async () => {
    await expectToSurviveKills((await fragileMinio()).settings, 2);
  });

  test('while MinIO is dead or hangs they give 503, and they recover by themselves', async () => {
    const minio = await fragileMinio();
    const servers = await Promise.all([1, 2].map(() => start(minio.settings)));
    const load = keepUploading(servers);
    const expectReadiness = (status) =>
      Promise.all(
        servers.map((server) =>
          vi.waitUntil(async () => (await statusOf(server, '/readyz')) === status, PATIENTLY),
        ),
      );
    async function expectOutage() {
      const answers = servers.flatMap((one) => [upload(one, fileOf(9)), download(one, fileOf(9))]);
      await expectReadiness(503);
      for (const answer of answers) expect((await answer).outcome).toBe('503 store_unavailable');
      expect(await statusOf(servers[0], '/healthz')).toBe(200);
    }

    await load.more(10);
    await minio.process.stop('SIGKILL');
    await expectOutage();
    await minio.start();
    await load.more(10);
    minio.process.child.kill('SIGSTOP');
    await expectOutage();
    minio.process.child.kill('SIGCONT');
    await Promise.all([expectReadiness(200), load.more(10)]);
    await load.stop();
    expect([[...load.refusals], load.cutOff]).toEqual([['503 store_unavailable'], 0]);
    await expectIntact(minio.settings, servers, load.acknowledged);
  });
});
