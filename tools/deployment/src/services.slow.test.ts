import { receiveSecret, sendSecret } from '@buzz/pairing-client';
import { fixture, freePort, hasProgram, scratchFolder } from '@buzz/test-support';
import { answerTo, startNginx } from '@buzz/test-support/nginx';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { connect as connectHttp2 } from 'node:http2';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { connect } from 'node:tls';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { hashOf, signed, signedFor, startService } from '../test/services.ts';

const MIB = 1024 * 1024;
const attachment = (size, line) => Buffer.alloc(size, `${line}\n`);

describe.skipIf(!hasProgram('nginx') || !hasProgram('openssl'))(
  'both services behind nginx',
  () => {
    const undo = [];
    const onDone = (step) => undo.unshift(step);
    let nginx, metricsAddress, dataFolder;
    beforeAll(async () => {
      metricsAddress = `127.0.0.1:${await freePort()}`;
      dataFolder = scratchFolder(onDone);
      const mediaSettings = {
        BUZZ_MEDIA_DATA_DIR: dataFolder,
        BUZZ_MEDIA_BIND_ADDR: '127.0.0.1:0',
        BUZZ_MEDIA_METRICS_BIND_ADDR: metricsAddress,
        BUZZ_MEDIA_BASE_URL: 'https://media.test/media',
        BUZZ_MEDIA_MEMBERS: 'anyone',
      };
      const [media, relay] = await Promise.all([
        startService('media-server', mediaSettings, onDone),
        startService('pair-relay', { BUZZ_PAIR_RELAY_BIND_ADDR: '127.0.0.1:0' }, onDone),
      ]);
      nginx = await startNginx({ media, relay }, onDone);
    });
    afterAll(async () => {
      for (const step of undo) await step();
    });

    describe('media', () => {
      test('a video goes up, and is read whole and by ranges', async () => {
        const video = fixture('video.mp4');
        const path = `/media/${hashOf(video)}.mp4`;
        expect(await nginx.call('PUT', '/upload', await signedFor(video), video)).toMatchObject({
          status: 201,
          json: { url: `https://media.test${path}` },
        });
        expect(hashOf((await nginx.call('GET', path)).bytes)).toBe(hashOf(video));
        const part = await nginx.call('GET', path, { range: 'bytes=100-199' });
        expect([part.status, part.headers['content-range']]).toEqual([
          206,
          `bytes 100-199/${video.length}`,
        ]);
        expect(part.bytes).toEqual(Buffer.from(video.subarray(100, 200)));
        expect((await nginx.call('GET', path, { host: 'other.test' })).status).toBe(404);
      });

      test.each([{}, { 'transfer-encoding': 'chunked' }])(
        '64 MiB go up with %j, and come back',
        async (headers) => {
          const file = attachment(
            64 * MIB,
            `Sent with ${Object.keys(headers).length} more headers.`,
          );
          const { status } = await nginx.call(
            'PUT',
            '/upload',
            { ...(await signedFor(file)), ...headers },
            file,
          );
          expect(status).toBe(201);
          expect(hashOf((await nginx.call('GET', `/${hashOf(file)}`)).bytes)).toBe(hashOf(file));
        },
      );

      test('an upload over HTTP/2 reaches its community', async () => {
        const file = attachment(8 * MIB, 'Sent as browsers do.');
        const session = connectHttp2(`https://127.0.0.1:${nginx.port}`, { ca: nginx.ca });
        onTestFinished(() => session.destroy());
        const target = { ':method': 'PUT', ':path': '/upload', ':authority': 'media.test' };
        const stream = session.request({ ...target, ...(await signedFor(file)) }).end(file);
        expect(await json(stream)).toMatchObject({ sha256: hashOf(file) });
      });

      test('a token for a hundred files fits', async () => {
        const files = Array.from({ length: 100 }, (_, index) => attachment(100, `File ${index}`));
        const headers = await signedFor(...files);
        expect(headers.authorization.length).toBeGreaterThan(8192);
        expect((await nginx.call('PUT', '/upload', headers, files[0])).status).toBe(201);
      });

      // Were nginx to buffer, the media server would see nothing of a body that has not ended.
      test.each([{ 'content-length': 50 * MIB }, { 'transfer-encoding': 'chunked' }])(
        'a body with %j is streamed, and refused by its first bytes',
        async (headers) => {
          const start = Buffer.concat([fixture('refused/phone.heic'), Buffer.alloc(MIB)]);
          const sending = nginx.begin('PUT', '/upload', {
            ...(await signedFor(start)),
            ...headers,
          });
          onTestFinished(() => void sending.destroy());
          sending.write(start);
          expect(await answerTo(sending)).toMatchObject({
            status: 415,
            headers: { 'x-reason': expect.stringMatching(/HEIC/) },
          });
        },
      );

      test('a client that reads only after sending everything still gets its refusal', async () => {
        const socket = connect({ host: '127.0.0.1', port: nginx.port, ca: nginx.ca });
        socket.write(
          `PUT /upload HTTP/1.1\r\nHost: media.test\r\nConnection: close\r\nContent-Length: ${32 * MIB}\r\n\r\n`,
        );
        expect(
          await new Promise((resolve) => socket.write(Buffer.alloc(32 * MIB), resolve)),
        ).toBeFalsy();
        expect(await text(socket)).toMatch(/^HTTP\/1.1 401 .*"code":/s);
      });

      test('it is the media server that refuses a size, with its reason', async () => {
        const sending = nginx.begin('PUT', '/upload', {
          ...(await signedFor('')),
          'content-length': 2 ** 33,
        });
        onTestFinished(() => void sending.destroy());
        sending.write('The start');
        expect(await answerTo(sending)).toMatchObject({
          status: 413,
          json: { code: 'file_too_large' },
        });
      });

      test('a resumable upload that is cut keeps what came through, and a link opens it', async () => {
        const file = attachment(8 * MIB, 'Sent in two goes.');
        const tus = { ...(await signedFor(file)), 'tus-resumable': '1.0.0' };
        const path = `/tus/upload/${hashOf(file)}`;
        const from = (offset) => ({
          ...tus,
          'content-type': 'application/offset+octet-stream',
          'upload-offset': offset,
          'content-length': file.length - offset,
        });
        await nginx.call('POST', '/tus/upload', { ...tus, 'upload-length': file.length });
        const cut = nginx.begin('PATCH', path, from(0)).on('error', () => {});
        cut.write(file.subarray(0, 5 * MIB));
        const parts = join(dataFolder, 'objects/_tus');
        const hasArrived = () =>
          readdirSync(parts).some((name) => statSync(join(parts, name)).size > 4 * MIB);
        await vi.waitUntil(hasArrived, 100_000);
        cut.destroy();

        const offset = Number((await nginx.call('HEAD', path, tus)).headers['upload-offset']);
        expect(offset).toBeGreaterThan(4 * MIB);
        expect((await nginx.call('PATCH', path, from(offset), file.subarray(offset))).status).toBe(
          201,
        );

        const scope = {
          verb: 'share',
          hashes: [hashOf(file)],
          until: Math.floor(Date.now() / 1000) + 600,
        };
        const { json: link } = await nginx.call('POST', '/links', await signed(scope));
        expect(hashOf((await nginx.call('GET', new URL(link.url).pathname)).bytes)).toBe(
          hashOf(file),
        );
        expect(nginx.logs()).not.toContain(link.id);
      });

      test('health is public, and metrics are not', async () => {
        expect((await nginx.call('GET', '/healthz')).status).toBe(200);
        expect(await (await fetch(`http://${metricsAddress}/metrics`)).text()).toContain('buzz_');
        for (const host of ['media.test', metricsAddress]) {
          expect((await nginx.call('GET', '/metrics', { host })).status).toBe(404);
        }
      });
    });

    describe('pairing', () => {
      class TrustingWebSocket extends WebSocket {
        constructor(url) {
          super(url, { ca: nginx.ca });
        }
      }
      const urlOf = (path) => `wss://127.0.0.1:${nginx.port}${path}`;
      function outcomeAt(path) {
        const socket = new TrustingWebSocket(urlOf(path));
        onTestFinished(() => socket.terminate());
        return once(socket, 'open').then(
          () => 'open',
          (error) => error.message,
        );
      }

      test('a secret moves over /pair', async () => {
        const payload = { type: 'custom', value: 'the secret' };
        const device = { WebSocket: TrustingWebSocket, confirm: () => true };
        const stored = [];
        const result = await sendSecret({
          ...device,
          relays: [urlOf('/pair')],
          payload,
          showUri: (uri) =>
            receiveSecret({ ...device, uri, store: (got) => void stored.push(got) }),
        });
        expect([result, stored]).toEqual(['stored', [payload]]);
      });

      test('100 people behind one address pair together', async () => {
        let [asked, allAreAsked] = [0, undefined];
        const together = new Promise((resolve) => (allAreAsked = resolve));
        const confirm = () => {
          if ((asked += 1) === 100) allAreAsked(true);
          return together;
        };
        const pair = () =>
          sendSecret({
            WebSocket: TrustingWebSocket,
            relays: [urlOf('/pair')],
            payload: { type: 'custom', value: 'the secret' },
            confirm,
            showUri: (uri) =>
              receiveSecret({ WebSocket: TrustingWebSocket, uri, confirm: () => true, store() {} }),
          });
        expect(await Promise.all(Array.from({ length: 100 }, pair))).toEqual(
          Array(100).fill('stored'),
        );
      });

      test('the relay states its limits there', async () => {
        const { json: information } = await nginx.call('GET', '/pair', {
          accept: 'application/nostr+json',
        });
        expect(information.limitation.max_message_length).toBe(4096);
      });

      test.each(['/', '/pair/', '/pairing'])('%s opens no WebSocket', async (path) => {
        expect(await outcomeAt(path)).toMatch(/^Unexpected server response: (200|404)$/);
      });

      test("one address cannot take all of the relay's places", async () => {
        const outcomes = await Promise.all(Array.from({ length: 513 }, () => outcomeAt('/pair')));
        expect(new Set(outcomes)).toEqual(new Set(['open', 'Unexpected server response: 503']));
      });
    });
  },
);
