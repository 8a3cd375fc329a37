import { fixture, hasProgram } from '@buzz/test-support';
import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ask, beginUpload, hashOf, newUser, someone, upload } from '../../test/client.ts';
import { gatedFfmpeg } from '../../test/ffmpeg.ts';
import { openDataFiles, serve } from '../../test/servers.ts';

const hevc = fixture('refused/hevc.mp4');
const convert = (server, user) => upload(server, hevc, { path: '/media', user });

async function serveGated() {
  const ffmpeg = gatedFfmpeg();
  return { ffmpeg, server: await serve({}, { ffmpeg: ffmpeg.path }) };
}

describe.skipIf(!hasProgram('ffmpeg'))('a conversion', () => {
  test("four of one person's keep nobody else out, and a photo does not wait for them", async () => {
    const { ffmpeg, server } = await serveGated();
    const users = [someone, someone, someone, someone, newUser()];
    const converting = users.map((user) => convert(server, user));
    await ffmpeg.started(1);
    const photo = await upload(server, fixture('refused/phone.jpg'), {
      path: '/media',
      user: newUser(),
    });
    expect(photo.status).toBe(201);

    ffmpeg.open();
    const answers = await Promise.all(converting);
    expect(answers.map(({ json }) => json.changes)).toEqual(users.map(() => ['converted']));
    expect(openDataFiles(server)).toEqual([]);
  });

  test('that is killed is a 503, and does not blame the file', async () => {
    const { ffmpeg, server } = await serveGated();
    const converting = convert(server);
    const [pid] = await ffmpeg.started(1);
    process.kill(pid, 'SIGKILL');
    expect(await converting).toMatchObject({
      outcome: '503 conversion_interrupted',
      headers: { 'retry-after': '10' },
    });
  });

  test('that is cancelled after the last byte publishes nothing', async () => {
    const { ffmpeg, server } = await serveGated();
    const socket = await beginUpload(server, hevc, {}, '/media');
    socket.write(hevc);
    await ffmpeg.started(1);
    socket.destroy();
    await vi.waitUntil(() => server.logs.some(({ method }) => method === 'PUT'), 50_000);
    expect((await ask(server, someone, 'list', 'GET', `/list/${someone.pubkey}`)).json).toEqual([]);
  });

  test.each([
    ['its descriptor', ({ open }) => open(), { status: 201, body: { changes: ['converted'] } }],
    [
      'its error',
      (_, pid) => process.kill(pid, 'SIGKILL'),
      { status: 503, body: { code: 'conversion_interrupted' } },
    ],
  ])('tells a client that asks that it is under way, and ends with %s', async (_, end, last) => {
    const { ffmpeg, server } = await serveGated();
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => vi.useRealTimers());
    const authorization = await someone.token('media', { hashes: [hashOf(hevc)] });
    const headers = { authorization, accept: 'application/x-ndjson' };
    const sending = request(`${server.url}/media`, { method: 'PUT', headers, agent: false }).end(
      hevc,
    );
    const answering = once(sending, 'response');
    const [pid] = await ffmpeg.started(1);
    vi.advanceTimersByTime(5000);

    const [answer] = await answering;
    expect([answer.statusCode, answer.headers['content-type']]).toEqual([202, headers.accept]);
    const lines = [];
    for await (const line of createInterface(answer))
      if (lines.push(JSON.parse(line)) === 1) end(ffmpeg, pid);
    expect([lines[0], lines.at(-1)]).toMatchObject([{ state: 'working' }, last]);
    expect(server.logs.findLast(({ method }) => method).status).toBe(last.status);
  });
});
