// Servers that are not ours: busy, broken, silent, or no Blossom server at all.
import { freePort } from '@buzz/test-support';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { newNote, newPerson, sha256 } from '../test/people.ts';
import { otherServer } from '../test/servers.ts';

const HASH = 'ab'.repeat(32);
const LARGE = Buffer.alloc(4 << 20, 'words ');

/** It has `PUT /upload` and nothing else. */
const bareServer = (onUpload) =>
  otherServer((request, response) =>
    request.method === 'PUT' ? onUpload(request, response) : response.writeHead(404).end(),
  );

async function accept(request, response) {
  const body = await buffer(request);
  response.end(
    JSON.stringify({
      url: 'https://cdn.example/a',
      sha256: sha256(body),
      size: `${body.length}`,
      type: null,
    }),
  );
}

test('a busy server is given time, but not without end', async () => {
  let [tries, busyTries] = [0, 2];
  const client = newPerson().at(
    await bareServer((request, response) =>
      ++tries <= busyTries
        ? response.writeHead(429, { 'retry-after': '0' }).end()
        : accept(request, response),
    ),
  );
  const waits = [];
  const onProgress = (progress) => progress.stage === 'waiting' && waits.push(progress.reason);
  expect((await client.upload(newNote(), { onProgress })).descriptor.size).toBe(42);
  expect(waits).toEqual(['busy', 'busy']);

  [tries, busyTries] = [0, Infinity];
  await expect(client.upload(newNote())).rejects.toMatchObject({ status: 429, isTransient: true });
  expect(tries).toBe(6);
});

test.each(['quota_exceeded', 'too_many_links', 'too_many_reports', 'too_many_unfinished'])(
  'waiting does not cure %s',
  async (code) => {
    const server = await bareServer((_, response) =>
      response
        .writeHead(429, { 'retry-after': '3600', 'content-type': 'application/json' })
        .end(JSON.stringify({ code, message: 'Full.', error: 'Full.' })),
    );
    await expect(newPerson().at(server).upload(newNote())).rejects.toMatchObject({
      code,
      isTransient: false,
    });
  },
);

test.each(['cleaning', 'hashing', 'signing', 'sending'])(
  'a callback that throws or rejects while %s ends the upload with its error',
  async (stage) => {
    const server = await bareServer(accept);
    const error = new Error('From the callback');
    const throwing = (progress) => {
      if (progress.stage === stage) throw error;
    };
    for (const onProgress of [throwing, async (progress) => throwing(progress)])
      await expect(
        newPerson()
          .at(server)
          .upload(new Blob([LARGE]), { onProgress }),
      ).rejects.toBe(error);
  },
);

test('a cut connection is called that, and a silent or absent server too', async () => {
  const cutting = await bareServer((request) =>
    request.once('data', () => request.socket.resetAndDestroy()),
  );
  const absent = `127.0.0.1:${await freePort()}`;
  const person = newPerson();
  const errors = await Promise.all(
    [
      person.at(cutting),
      person.at(await otherServer(() => {}), { silenceSecs: 0.05 }),
      person.at(absent),
    ].map((client) => client.upload(LARGE).catch((error) => error)),
  );
  expect(errors).toMatchObject([
    { code: 'cut', isTransient: true, message: `The connection to ${cutting} was cut.` },
    { code: 'timed_out', isTransient: true },
    {
      code: 'unreachable',
      isTransient: true,
      message: `Cannot reach http://${absent}: connection refused.`,
    },
  ]);
});

test("a preflight's refusal spares the body", async () => {
  const methods = [];
  const server = await otherServer(({ method }, response) => {
    methods.push(method);
    response.writeHead(method === 'HEAD' ? 413 : 404, { 'x-reason': 'too big' }).end();
  });
  await expect(newPerson().at(server).upload(LARGE)).rejects.toMatchObject({
    kind: 'refused',
    message: 'too big',
  });
  expect(methods).toEqual(['GET', 'HEAD']);
});

test('a file that cannot be read is not blamed on the network', async () => {
  const failure = new Error('The disk is gone');
  let isSending = false;
  const read = async (offset, length) => {
    if (isSending && offset > 0) throw failure;
    return LARGE.subarray(offset, offset + length);
  };
  const onProgress = ({ stage }) => (isSending ||= stage === 'sending');
  const client = newPerson().at(await bareServer((request) => request.resume()));
  await expect(client.upload({ size: LARGE.length, read }, { onProgress })).rejects.toBe(failure);
});

test.each([
  ['a web page', 200, '<html>', 'not_blossom'],
  ['another hash', 200, JSON.stringify({ url: 'u', sha256: HASH, size: 1 }), 'hash_mismatch'],
  [
    'an error after long work',
    202,
    '{"state":"working"}\n{"status":422,"body":{"code":"malformed_file"}}\n',
    'malformed_file',
  ],
  ['work that never ends', 202, '{"state":"working"}\n', 'cut'],
])('an upload that is answered with %s fails', async (_, status, text, code) => {
  const server = await bareServer(async (request, response) => {
    await buffer(request);
    response.writeHead(status, { 'content-type': 'application/x-ndjson' }).end(text);
  });
  await expect(newPerson().at(server).upload(newNote())).rejects.toMatchObject({ code });
});

test('the lines of a long answer tell how far the server is', async () => {
  let finish;
  const server = await bareServer(async (request, response) => {
    const body = { url: 'u', sha256: sha256(await buffer(request)), size: 1 };
    finish = () => response.end(`${JSON.stringify({ status: 201, body })}\n`);
    response.writeHead(202, { 'content-type': 'application/x-ndjson' });
    response.write('{"state":"working"}\n{"state":"working","fraction":0.4}\n');
  });
  const heard = [];
  const onProgress = ({ stage, fraction }) =>
    stage === 'converting' && heard.push(fraction) && finish();
  await newPerson().at(server).upload(newNote(), { onProgress });
  expect(heard).toEqual([0.4]);
});

test("the relay document that Block's buzz has at /info counts as none", async () => {
  const client = newPerson().at(
    await otherServer((_, response) => response.end('{"name":"Relay","supported_nips":[1]}')),
  );
  expect(await client.info()).toBeUndefined();
  await expect(client.share(HASH, { forSecs: 60 })).rejects.toMatchObject({ code: 'not_offered' });
});

test("a server's path is kept, and a file's URL leads to its own server", async () => {
  const lines = [];
  const server = await otherServer(({ method, url }, response) => {
    lines.push(`${method} ${url.split('?')[0]}`);
    response.end('[]');
  });
  const person = newPerson();
  await person.at(`${server}/app/files`).list();
  await person.at(`${server}/app/files/`).delete(HASH.toUpperCase());
  for (const path of ['app/files/media', 'media', 'cdn/ab'])
    await person.at('other.example').delete(`${server}/${path}/${HASH}.jpg`);
  expect(lines).toEqual([
    `GET /app/files/list/${person.pubkey}`,
    ...['/app/files', '/app/files', '', ''].map((path) => `DELETE ${path}/${HASH}`),
  ]);
});

test('a list ends on a server that ignores the cursor, and is signed once', async () => {
  const tokens = [];
  const server = await otherServer(({ headers }, response) => {
    tokens.push(headers.authorization);
    response.end(JSON.stringify([{ url: 'u', sha256: HASH, size: 1 }]));
  });
  const hashes = [];
  for await (const descriptor of newPerson().at(server).listAll()) hashes.push(descriptor.sha256);
  expect([hashes, tokens.length, new Set(tokens).size]).toEqual([[HASH], 2, 1]);
});

test('a download is verified, and signed for no host that it is sent on to', async () => {
  const tokens = [];
  const mirror = await otherServer(({ headers }, response) => {
    tokens.push(headers.authorization);
    response.end('bytes');
  });
  const server = await otherServer(({ headers, url }, response) =>
    response.writeHead(headers.authorization ? 307 : 401, { location: mirror + url }).end(),
  );
  const client = newPerson().at(server);
  expect(await (await client.download(sha256('bytes'))).text()).toBe('bytes');
  await expect(client.download(HASH)).rejects.toMatchObject({ code: 'hash_mismatch' });
  expect(tokens).toEqual([undefined, undefined]);
});

test('a name that is badly encoded gives way to the plain one', async () => {
  const maxBytes = { image: 1, gif: 1, video: 1, audio: 1, attachment: 1 };
  const info = {
    policy: 'standard',
    limits: { maxBytes, maxDurationSecs: 1 },
    features: ['names'],
  };
  const disposition = `inline; filename="a.txt"; filename*=UTF-8''%C3.txt`;
  const url = await otherServer((_, response) =>
    response.writeHead(200, { 'content-disposition': disposition }).end(JSON.stringify(info)),
  );
  expect(await newPerson().at(url).nameOf(HASH)).toBe('a.txt');
});
