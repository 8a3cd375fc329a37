import { freePort, hasProgram } from '@buzz/test-support';
import { answerTo, startNginx } from '@buzz/test-support/nginx';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';

/** Stands where a service would, to show exactly what nginx sends it. */
async function startEcho(name, onDone) {
  const server = createServer(({ url, headers }, response) => {
    response
      .setHeader('content-type', 'application/json')
      .end(JSON.stringify({ name, url, headers }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onDone(() => server.close());
  return `127.0.0.1:${server.address().port}`;
}

describe.skipIf(!hasProgram('nginx') || !hasProgram('openssl'))('what nginx forwards', () => {
  const undo = [];
  const onDone = (step) => undo.unshift(step);
  let nginx;
  beforeAll(async () => {
    const [media, relay] = [await startEcho('media', onDone), await startEcho('relay', onDone)];
    nginx = await startNginx({ media, relay }, onDone);
  });
  afterAll(async () => {
    for (const step of undo) await step();
  });
  const forwarded = async (path, headers) => (await nginx.call('GET', path, headers)).json;
  const upgrade = { connection: 'upgrade', upgrade: 'websocket' };

  test.each(['/pair', '/pair?x=1'])('%s goes to the relay, with no address', async (path) => {
    expect(await forwarded(path, upgrade)).toEqual({
      name: 'relay',
      url: path,
      headers: { host: 'media.test', ...upgrade },
    });
  });

  test.each([
    '/',
    '/pair/',
    '/pairing',
    '/pair/x',
    '/pair/../x',
    '/x/pair',
    '/PAIR',
    '/?/pair',
    '/metrics',
  ])('%s goes to the media server, with no upgrade', async (path) => {
    const { name, url, headers } = await forwarded(path, upgrade);
    expect([name, url, headers.upgrade]).toEqual(['media', path, undefined]);
  });

  test("the host and its port are kept, and the client's word for its address is not", async () => {
    const claims = {
      'x-real-ip': '11.22.33.44',
      'x-forwarded-for': '11.22.33.44',
      'x-real-port': '1',
    };
    const sent = nginx.begin('GET', '/', { host: 'other.test:8443', ...claims }).end();
    const [socket] = await once(sent, 'socket');
    await once(socket, 'secureConnect');
    const { localPort } = socket;
    expect((await answerTo(sent)).json.headers).toEqual({
      host: 'other.test:8443',
      'x-real-ip': '127.0.0.1',
      'x-forwarded-for': '127.0.0.1',
      'x-real-port': String(localPort),
    });
  });

  test('a media server that is down gives a 503 that pages can read, and a log that names nobody', async () => {
    const nowhere = `127.0.0.1:${await freePort()}`;
    const lonely = await startNginx({ media: nowhere, relay: nowhere }, onTestFinished);
    const headers = { authorization: 'Nostr private', referer: 'private', 'user-agent': 'private' };
    const answers = [
      await lonely.call('GET', '/list/private.html?private', headers),
      await lonely.call('PUT', '/upload', headers, Buffer.alloc(2_000_000)),
    ];
    for (const answer of answers) {
      expect(answer).toMatchObject({
        status: 503,
        headers: { 'access-control-allow-origin': '*', 'x-reason': answer.json.error },
        json: { code: 'server_unavailable' },
      });
    }
    await expect.poll(lonely.logs, { timeout: 30_000 }).toMatch(/ PUT 503 /);
    expect(lonely.logs()).not.toMatch(/private|127\.0\.0\.1/);
  });
});
