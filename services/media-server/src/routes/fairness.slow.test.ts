import { fixture } from '@buzz/test-support';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { expect, onTestFinished, test, vi } from 'vitest';
import { beginUpload, hashOf, newUser, nextAnswer, upload } from '../../test/client.ts';
import { serve } from '../../test/servers.ts';
import { resumable } from '../../test/tus.ts';

const SLOW = Buffer.alloc(1_000_000, 'slow');
const START = Buffer.concat([fixture('photo.jpg').subarray(0, 20), SLOW.subarray(0, 8192)]);

test('200 slow senders are all being read, whichever way they send, and an upload is answered beside them', async () => {
  let fetches = 0;
  const origin = createServer((_, response) => response.write(START, () => (fetches += 1)));
  await once(origin.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => origin.close().closeAllConnections());
  const mirrorNetwork = {
    resolve: async () => ['11.22.33.44'],
    connect: () => connect(origin.address().port, '127.0.0.1'),
  };
  const server = await serve({}, { mirrorNetwork });

  async function begin(authorization, path, body, sent) {
    const socket = await beginUpload(server, body, { authorization, expect: '100-continue' }, path);
    expect(await nextAnswer(socket)).toMatch(/^HTTP\/1.1 100/);
    socket.write(sent);
    return socket;
  }
  async function beginFourWays(user) {
    const [plain, media] = await Promise.all(
      ['upload', 'media'].map((verb) => user.token(verb, { hashes: [hashOf(SLOW)] })),
    );
    const [file, order] = [resumable(SLOW, { user }), '{"url":"http://origin.test/"}'];
    await file.create(server);
    return Promise.all([
      begin(plain, '/upload', SLOW, START),
      begin(media, '/media', SLOW, START),
      begin(plain, '/mirror', order, order),
      file.begin(server, 0, START.length),
    ]);
  }
  const senders = await Promise.all(Array.from({ length: 50 }, () => beginFourWays(newUser())));
  await vi.waitUntil(() => fetches === 50, 50_000);
  expect((await upload(server, fixture('photo.jpg'))).status).toBe(201);
  expect(server.logs.filter(({ code }) => code)).toEqual([]);
  for (const sender of senders.flat()) sender.destroy();
});

test('a picture that the budget for decoding cannot hold is refused, and a smaller one is not', async () => {
  const server = await serve({ BUZZ_MEDIA_DECODE_BUDGET_BYTES: String(2 ** 20) });
  const outcomes = [];
  for (const width of [1000, 100]) {
    const create = { width, height: width, channels: 3, background: 'red' };
    const tiff = await sharp({ create }).tiff().toBuffer();
    outcomes.push((await upload(server, tiff, { path: '/media' })).outcome);
  }
  expect(outcomes).toEqual(['413 too_many_pixels', '201']);
});

/** What the system holds to send on the connection from one local port to another. */
function unsentBytes(...ports) {
  const [from, to] = ports.map((port) => Number(port).toString(16).padStart(4, '0'));
  const row = new RegExp(`:${from} \\w+:${to} 01 (\\w+):`, 'i');
  return Number.parseInt(row.exec(readFileSync('/proc/net/tcp', 'latin1'))[1], 16);
}

test.skipIf(process.platform !== 'linux')(
  "a paused download holds little of the system's memory",
  async () => {
    const server = await serve();
    const { json } = await upload(server, Buffer.alloc(5_000_000, 'film'));
    const { host, port } = new URL(server.url);
    const socket = connect(Number(port), '127.0.0.1');
    socket.write(`GET /${json.sha256} HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
    let [before, held] = [0, 0];
    await once(socket, 'readable');
    while (held === 0 || held !== before) {
      await sleep(50);
      [before, held] = [held, unsentBytes(port, socket.localPort)];
    }
    socket.destroy();
    expect(held).toBeLessThan(256 * 1024);
  },
);
