import { fixture, hasProgram } from '@buzz/test-support';
import { once } from 'node:events';
import { request } from 'node:http';
import { getPriority } from 'node:os';
import { createInterface } from 'node:readline';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ask, beginUpload, hashOf, newUser, someone, upload } from '../../test/client.ts';
import { gatedFfmpeg } from '../../test/ffmpeg.ts';
import { openDataFiles, serve } from '../../test/servers.ts';

const hevc = fixture('refused/hevc.mp4');
const convert = (server, user) => upload(server, hevc, { path: '/media', user });

async function serveGated(options = {}) {
  const ffmpeg = gatedFfmpeg();
  return { ffmpeg, server: await serve({}, { ...options, ffmpeg: ffmpeg.path }) };
}

/** Hangs up while the file is converted, and gives the id of that ffmpeg. */
async function cutOff(server, ffmpeg) {
  const socket = await beginUpload(server, hevc, {}, '/media');
  socket.write(hevc);
  const [pid] = await ffmpeg.started(1);
  socket.destroy();
  await vi.waitUntil(() => server.logs.some(({ method }) => method === 'PUT'), 50_000);
  return pid;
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

  test('runs at the priority that it is given', async () => {
    const { ffmpeg, server } = await serveGated({ niceness: 3 });
    const converting = convert(server);
    const [pid] = await ffmpeg.started(1);
    expect(getPriority(pid)).toBe(Math.min(19, getPriority() + 3));
    process.kill(pid, 'SIGKILL');
    await converting;
  });

  test('that is cut off publishes nothing, and only its sender takes it over', async () => {
    const { ffmpeg, server } = await serveGated();
    await cutOff(server, ffmpeg);
    ffmpeg.open();
    expect((await convert(server, newUser())).status).toBe(201);
    expect((await ask(server, someone, 'list', 'GET', `/list/${someone.pubkey}`)).json).toEqual([]);
    expect((await convert(server)).json).toMatchObject({ changes: ['converted'], wasOwned: false });
    expect(await ffmpeg.started(2)).toHaveLength(2);
    expect(openDataFiles(server)).toEqual([]);
  });

  test("that is cut off makes way for its sender's next", async () => {
    const { ffmpeg, server } = await serveGated({ waitsForRetryMs: 10 });
    const pid = await cutOff(server, ffmpeg);
    const next = upload(server, Buffer.concat([hevc, Buffer.from('\0\0\0\bfree')]), {
      path: '/media',
    });
    await ffmpeg.started(2);
    expect(() => process.kill(pid, 0)).toThrow('ESRCH');
    ffmpeg.open();
    expect((await next).status).toBe(201);
  });

  test('that is cut off is given up in the end', async () => {
    const { ffmpeg, server } = await serveGated({ keepsCutConversionsMs: 1 });
    const pid = await cutOff(server, ffmpeg);
    await vi.waitUntil(() => openDataFiles(server).length === 0, 50_000);
    expect(() => process.kill(pid, 0)).toThrow('ESRCH');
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
    vi.advanceTimersByTime(2000);

    const [answer] = await answering;
    expect([answer.statusCode, answer.headers['content-type']]).toEqual([202, headers.accept]);
    const lines = [];
    for await (const line of createInterface(answer))
      if (lines.push(JSON.parse(line)) === 1) end(ffmpeg, pid);
    expect([lines[0], lines.at(-1)]).toMatchObject([{ state: 'working' }, last]);
    expect(server.logs.findLast(({ method }) => method).status).toBe(last.status);
  });
});
