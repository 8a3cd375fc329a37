import { ListMultipartUploadsCommand, S3Client } from '@aws-sdk/client-s3';
import { clientConfigOf } from '@buzz/media-library/s3';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { buffer, json } from 'node:stream/consumers';
import { Upload } from '@tus/server';
import { expect, test, vi } from 'vitest';
import { hashOf } from '../../test/client.ts';
import { describeEachStore, describeOnMinio, launchAndWait, serve } from '../../test/servers.ts';
import { resumable } from '../../test/tus.ts';
import { readSettings } from '../settings/settings.ts';
import { S3Parts } from './s3-parts.ts';

const MB = 1_000_000;
const PART = 5 * 2 ** 20;
const fileOf = (size) =>
  Buffer.alloc(size, Buffer.concat([Buffer.from('data\0'), randomBytes(99_991)]));
const ROOMY = { BUZZ_MAX_FILE_BYTES: String(300 * MB) };

describeEachStore((storeSettings) => {
  test('200 MB that are cut three times, between two servers, take at most 1.2 times their size', async ({
    annotate,
  }) => {
    const first = await serve({ ...(await storeSettings()), ...ROOMY });
    const servers = [first, await serve(first.variables)];
    const bytes = fileOf(200 * MB);
    const file = resumable(bytes);
    await file.create(first);
    let [offset, sent] = [0, 0];
    for (const [round, cutAt] of [47 * MB, 101 * MB, 163 * MB].entries()) {
      const server = servers[round % 2];
      const ended = () => server.logs.filter(({ method }) => method === 'PATCH').length;
      const before = ended();
      (await file.begin(server, offset, cutAt)).destroy();
      sent += cutAt - offset;
      await vi.waitUntil(() => ended() > before, 100_000);
      // This waits for the parts that the server is still handing to the store.
      await file.offset(server);
      offset = await file.offset(servers[(round + 1) % 2]);
    }
    expect((await file.patch(servers[1], offset)).json.sha256).toBe(hashOf(bytes));
    sent += bytes.length - offset;
    await annotate(`${(sent / bytes.length).toFixed(3)} times its size was sent.`);
    expect(sent / bytes.length).toBeLessThanOrEqual(1.2);
  });

  test('SIGTERM keeps what has arrived, and tells the sender to go on', async () => {
    const settings = await storeSettings();
    const first = await launchAndWait(settings);
    const bytes = fileOf(60 * MB);
    const file = resumable(bytes);
    await file.create(first);
    const sending = await file.begin(first, 0, 40 * MB);
    const answering = once(sending, 'response').then(
      async ([answer]) => (await json(answer)).code,
      ({ code }) => code,
    );
    expect(await first.stop('SIGTERM')).toBe(0);
    // Bytes that the server has not read make its system reset the connection.
    expect(await answering).toMatch(/^(shutting_down|ECONNRESET)$/);

    const second = await serve({ ...settings, BUZZ_MEDIA_DATA_DIR: first.folder });
    const offset = await file.offset(second);
    // The rest can have been in the two systems' buffers.
    expect(offset).toBeGreaterThan(20 * MB);
    expect((await file.patch(second, offset)).json.sha256).toBe(hashOf(bytes));
  });

  test('a sender that comes back while its old connection hangs goes on at once', async () => {
    const server = await serve(await storeSettings());
    const bytes = fileOf(2 * MB);
    const file = resumable(bytes);
    await file.create(server);
    const hanging = await file.begin(server, 0, MB);
    const { json: stored } = await file.patch(server, await file.offset(server));
    hanging.destroy();
    expect(stored.sha256).toBe(hashOf(bytes));
    expect(server.logs.filter(({ code }) => code === 'upload_stalled')).toEqual([]);
  });
});

describeOnMinio((newBucket) => {
  async function partsWith(id, size) {
    const { s3 } = readSettings(await newBucket());
    const parts = new S3Parts(s3);
    await parts.create(new Upload({ id, size, offset: 0 }));
    return { s3, parts };
  }

  test('parts that two servers write twice or out of order still make the file', async () => {
    const bytes = fileOf(3 * PART + 10);
    const { parts } = await partsWith('a', bytes.length);
    const write = (from, to) => parts.write(Readable.from([bytes.subarray(from, to)]), 'a', from);
    await write(0, PART);
    await write(2 * PART, 3 * PART);
    expect((await parts.getUpload('a')).offset).toBe(PART);
    await write(0, 2 * PART);
    await write(PART);
    expect(hashOf(await buffer(await parts.read('a')))).toBe(hashOf(bytes));
  });

  test('only our own expired parts are aborted', async () => {
    const { s3, parts } = await partsWith('_tus/ours', 10);
    await parts.create(new Upload({ id: 'theirs', size: 10, offset: 0 }));
    const client = new S3Client(clientConfigOf(s3));
    const open = async () =>
      new Set(
        (await client.send(new ListMultipartUploadsCommand({ Bucket: s3.bucket }))).Uploads.map(
          ({ Key }) => Key,
        ),
      );
    await parts.abortOlderThan('_tus/', new Date(Date.now() - 3_600_000));
    expect(await open()).toEqual(new Set(['_tus/ours', 'theirs']));
    await parts.abortOlderThan('_tus/', new Date(Date.now() + 3_600_000));
    expect(await open()).toEqual(new Set(['theirs']));
  });
});
