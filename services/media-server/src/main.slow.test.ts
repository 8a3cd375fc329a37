import { freePort, scratchFolder } from '@buzz/test-support';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { beginUpload, call, hashOf, newUser, nextAnswer, someone, upload } from '../test/client.ts';
import {
  communitiesFile,
  describeOnMinio,
  launch,
  launchAndWait,
  openDataFiles,
} from '../test/servers.ts';

const HELLO = Buffer.from('hello');
const isLinux = process.platform === 'linux';

/** Holds the log line of a request back on its way out, as a busy machine does. */
const SLOW_LOG = `data:text/javascript,${encodeURIComponent(`
  import fs from 'node:fs';
  const { write } = fs;
  fs.write = (fd, line, ...rest) =>
    fd === 1 && line.includes('"request"') ? setTimeout(write, 200, fd, line, ...rest) : write(fd, line, ...rest);
`)}`;

async function expectNoStart(settings, problem) {
  const command = launch(settings);
  expect(await command.exited).toBe(1);
  expect(command.stderr).toMatch(/^buzz-media-server cannot start\. [^\n]+\n$/);
  expect(command.stderr).toContain(problem);
}

test('a bad setting, a port in use and a folder that cannot be made each stop the start with one line', async () => {
  const running = await launchAndWait();
  await expectNoStart({ BUZZ_MAX_FILE_BYTES: 'many' }, 'BUZZ_MAX_FILE_BYTES="many"');
  await expectNoStart({ BUZZ_MEDIA_BASE_URL: 'https://a.example/media' }, 'set BUZZ_MEDIA_MEMBERS');
  await expectNoStart({ BUZZ_MEDIA_BIND_ADDR: new URL(running.url).host }, 'the port is in use');
  await expectNoStart(
    { BUZZ_MEDIA_DATA_DIR: join(import.meta.filename, 'data') },
    'BUZZ_MEDIA_DATA_DIR',
  );
});

test('a shutdown lets an upload finish, every log line is JSON, and the next start serves the file', async () => {
  const server = await launchAndWait({ NODE_OPTIONS: `--import=${SLOW_LOG}` });
  const socket = await beginUpload(server, HELLO, { expect: '100-continue' });
  await nextAnswer(socket);
  server.child.kill('SIGINT');
  await server.waitFor(/stopping/);
  server.child.kill('SIGINT');
  socket.write(HELLO);
  expect(await text(socket)).toMatch(/^HTTP\/1.1 201/);
  expect(await server.exited).toBe(0);
  expect(
    server.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).msg)
      .filter((message) => message !== 'swept'),
  ).toEqual(['listening', 'stopping', 'request', 'stopped']);
  expect(server.stderr).toBe('');

  const renamed = {
    BUZZ_MEDIA_BASE_URL: 'https://new.example/media',
    BUZZ_MEDIA_MEMBERS: 'anyone',
  };
  const next = await launchAndWait({ BUZZ_MEDIA_DATA_DIR: server.folder, ...renamed });
  expect((await call(next, 'GET', `/${hashOf(HELLO)}`, { host: 'new.example' })).bytes).toEqual(
    HELLO,
  );
});

test('SIGHUP reads the communities again, and keeps them if the file is broken', async () => {
  const entry = { id: 'aaaaaaaa-0000-4000-8000-000000000000', baseUrl: 'http://127.0.0.1/media' };
  const path = communitiesFile([{ ...entry, members: [newUser().pubkey] }]);
  const server = await launchAndWait({ BUZZ_MEDIA_COMMUNITIES: path });
  expect((await upload(server, HELLO)).status).toBe(403);

  writeFileSync(path, JSON.stringify([{ ...entry, members: [someone.pubkey] }]));
  server.child.kill('SIGHUP');
  await server.waitFor(/communities reloaded/);
  writeFileSync(path, '[');
  server.child.kill('SIGHUP');
  await server.waitFor(/communities not reloaded/);
  expect((await upload(server, HELLO)).status).toBe(201);
});

test.skipIf(!isLinux)(
  'a body that is being received has no name on disk, so no crash can leave it',
  async () => {
    const server = await launchAndWait();
    const large = Buffer.alloc(9_000_000, 'a');
    const socket = (await beginUpload(server, large)).on('error', () => {});
    socket.write(large.subarray(0, 2_000_000));
    await vi.waitFor(
      () => expect(openDataFiles(server)).toEqual([expect.stringMatching(/\(deleted\)$/)]),
      10_000,
    );
    await server.stop('SIGKILL');
    expect(readdirSync(server.folder, { recursive: true })).toEqual(['objects', 'tmp']);
  },
);

test('a bucket that is down gives 503, not 404', async () => {
  const server = await launchAndWait({
    BUZZ_S3_BUCKET: 'media',
    BUZZ_S3_ENDPOINT: `http://127.0.0.1:${await freePort()}`,
    BUZZ_S3_ACCESS_KEY: 'key',
    BUZZ_S3_SECRET_KEY: 'hunter2',
  });
  expect((await call(server, 'GET', `/${hashOf(HELLO)}`)).outcome).toBe('503 store_unavailable');
  expect((await upload(server, HELLO)).outcome).toBe('503 store_unavailable');
  await server.stop();
  expect(server.stdout).toContain('ECONNREFUSED');
  expect(server.stdout + server.stderr).not.toContain('hunter2');
});

describeOnMinio((newBucket) => {
  test.each([
    ['BUZZ_S3_BUCKET', 'no-such-bucket'],
    ['BUZZ_S3_REGION', 'us-west-2'],
    ['BUZZ_S3_ACCESS_KEY', 'unknown'],
    ['BUZZ_S3_SECRET_KEY', 'mistyped'],
    ['BUZZ_S3_ACCESS_KEY', ''],
  ])('%s=%j stops the start by its name', async (name, value) => {
    await expectNoStart({ ...(await newBucket()), [name]: value }, name);
  });

  test("both keys win over AWS's variables, which serve when there is neither", async () => {
    const { BUZZ_S3_ACCESS_KEY, BUZZ_S3_SECRET_KEY, ...bucket } = await newBucket();
    const wrongChain = { AWS_ACCESS_KEY_ID: 'wrong', AWS_SECRET_ACCESS_KEY: 'wrong' };
    const withKeys = await launchAndWait({
      ...bucket,
      ...wrongChain,
      BUZZ_S3_ACCESS_KEY,
      BUZZ_S3_SECRET_KEY,
    });
    const withChain = await launchAndWait({
      ...bucket,
      AWS_ACCESS_KEY_ID: BUZZ_S3_ACCESS_KEY,
      AWS_SECRET_ACCESS_KEY: BUZZ_S3_SECRET_KEY,
    });
    expect((await upload(withKeys, HELLO)).status).toBe(201);
    expect((await call(withChain, 'GET', `/${hashOf(HELLO)}`)).bytes).toEqual(HELLO);
  });

  test('with neither key, a web identity token is exchanged for credentials', async () => {
    const { BUZZ_S3_ACCESS_KEY, BUZZ_S3_SECRET_KEY, ...bucket } = await newBucket();
    const exchanges = [];
    const tokenService = createServer((asked, answer) => {
      void text(asked).then((form) => {
        exchanges.push(new URLSearchParams(form).get('WebIdentityToken'));
        answer.end(`<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
          <AccessKeyId>${BUZZ_S3_ACCESS_KEY}</AccessKeyId><SecretAccessKey>${BUZZ_S3_SECRET_KEY}</SecretAccessKey>
          </Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>`);
      });
    });
    await once(tokenService.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void tokenService.close());
    const tokenFile = join(scratchFolder(onTestFinished), 'token');
    writeFileSync(tokenFile, 'pod-token');

    const server = await launchAndWait({
      ...bucket,
      AWS_WEB_IDENTITY_TOKEN_FILE: tokenFile,
      AWS_ROLE_ARN: 'arn:aws:iam::123456789012:role/media',
      AWS_ENDPOINT_URL_STS: `http://127.0.0.1:${tokenService.address().port}`,
    });
    expect((await upload(server, HELLO)).status).toBe(201);
    expect(new Set(exchanges)).toEqual(new Set(['pod-token']));
  });
});
