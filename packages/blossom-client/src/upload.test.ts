import { fixture } from '@buzz/test-support';
import { generateKeyPairSync } from 'node:crypto';
import { nsecEncode } from 'nostr-tools/nip19';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { newNote, newPerson, sha256, tagsOf } from '../test/people.ts';
import { hideInfo, mediaServer, wiretap } from '../test/servers.ts';

const [{ url }, strict] = await Promise.all([
  mediaServer(afterAll),
  mediaServer(afterAll, { BUZZ_MEDIA_POLICY: 'buzz', BUZZ_MEDIA_CLOCK_SKEW_SECS: '5' }),
]);
const fileOf = (path, name = path.split('/').at(-1)) => new File([fixture(path)], name);
const bodiesIn = ({ requests }) => Buffer.concat(requests.flatMap(({ pieces }) => pieces));
const putsIn = ({ requests }) => requests.filter(({ line }) => line.startsWith('PUT'));

test('a photo is cleaned here, named, listed, downloaded and deleted', async () => {
  const client = newPerson().at(url);
  const stages = new Set();
  const { descriptor, ...rest } = await client.upload(
    fileOf('refused/photo-with-gps.jpg', 'Ναός 寺.JPEG'),
    {
      onProgress: ({ stage }) => stages.add(stage),
    },
  );
  expect(rest).toMatchObject({
    cleanedBy: 'device',
    removed: expect.arrayContaining(['location']),
    wasOwned: false,
  });
  expect([...stages]).toEqual(['cleaning', 'hashing', 'signing', 'storing']);
  expect(await client.list()).toMatchObject([{ sha256: descriptor.sha256, name: 'Ναός 寺.JPEG' }]);
  expect(sha256(await (await client.download(descriptor.url)).bytes())).toBe(descriptor.sha256);
  expect(await client.delete(descriptor.url)).toEqual({ isStillServed: false });
  await expect(client.download(descriptor.sha256)).rejects.toMatchObject({ code: 'not_found' });
});

test('what needs a codec reaches the server already stripped, and its name follows', async () => {
  const tap = await wiretap(url);
  const { descriptor, cleanedBy, removed, changes } = await newPerson()
    .at(tap.url)
    .upload(fileOf('refused/phone.heic'));
  expect([cleanedBy, changes, descriptor.name]).toEqual(['server', ['converted'], 'phone.jpg']);
  expect(removed).toContain('location');
  expect(tap.lines()).toEqual(['GET /info', 'HEAD /media', 'PUT /media']);
  expect(
    [fixture('refused/phone.heic'), bodiesIn(tap)].map((bytes) => bytes.includes('Exif')),
  ).toEqual([true, false]);
});

test('a notebook whose picture has a location is not sent, unless as it is', async () => {
  const picture = fixture('refused/photo-with-gps.jpg').toString('base64');
  const [client, file] = [newPerson().at(url), new File([`{"cells":["${picture}"]}`], 'a.ipynb')];
  await expect(client.upload(file)).rejects.toMatchObject({
    kind: 'stopped',
    code: 'cannot_clean',
  });
  expect(await client.list()).toEqual([]);
  expect((await client.upload(file, { asIs: true })).cleanedBy).toBe('nobody');
});

test.each([
  ['an nsec', () => `My backup\r\n${nsecEncode(newPerson().key)}\r\n`],
  ['the own key in hex', ({ key }) => `KEY=${Buffer.from(key).toString('hex')}`],
  [
    'a PEM key',
    () => generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }),
  ],
])('a file with %s is not sent, unless as it is', async (_, textOf) => {
  const [person, tap] = [newPerson(), await wiretap(url)];
  const [client, file] = [person.at(tap.url), new File([textOf(person)], 'backup.txt')];
  await expect(client.upload(file)).rejects.toMatchObject({ kind: 'stopped', code: 'private_key' });
  expect(tap.lines()).toEqual(['GET /info']);

  const { descriptor } = await client.upload(file, { asIs: true });
  expect(descriptor.sha256).toBe(sha256(await file.bytes()));
  expect(tagsOf(tap.requests.at(-1))).toContainEqual(['metadata', 'keep']);
});

test('a list of checksums is no key, and text gets its type from its name', async () => {
  const file = new File([`name,sum\na,${sha256('a')}\n`], 'sums.CSV', {
    type: 'application/vnd.ms-excel',
  });
  expect((await newPerson().at(url).upload(file)).descriptor.type).toBe('text/csv');
});

test("as-is never sends a photo's location", async () => {
  const tap = await wiretap(url);
  const { removed } = await newPerson()
    .at(tap.url)
    .upload(fileOf('refused/photo-with-gps.jpg'), { asIs: true });
  expect([removed[0], bodiesIn(tap).includes('Exif')]).toEqual(['location', false]);
  expect(tagsOf(tap.requests.at(-1)).flat()).not.toContain('keep');
});

test('a refusal that is certain here sends nothing', async () => {
  const tap = await wiretap(url);
  const upload = newPerson()
    .at(tap.url)
    .upload(newNote(), { maxBytes: { attachment: 10 } });
  await expect(upload).rejects.toMatchObject({
    kind: 'refused',
    code: 'file_too_large',
    isTransient: false,
  });
  expect(tap.lines()).toEqual(['GET /info']);
});

describe('a server with the policy buzz', () => {
  test('says so in /info, and gets each file once', async () => {
    const tap = await wiretap(strict.url);
    const client = newPerson().at(tap.url);
    expect((await client.upload(fileOf('refused/phone.jpg'))).changes).toContain('turned');
    expect(putsIn(tap).map(({ line }) => line)).toEqual(['PUT /media']);
    await expect(client.upload(fileOf('refused/untagged.mp3'))).rejects.toMatchObject({
      code: 'unsupported_audio',
      status: undefined,
    });
  });

  test('without /info gets a second try, no name, and only that policy from then on', async () => {
    const tap = await wiretap(strict.url, { onRequest: hideInfo });
    const client = newPerson().at(tap.url);
    await client.upload(fileOf('refused/phone.jpg'));
    await client.upload(fileOf('refused/phone.jpg'));
    expect(putsIn(tap).map(({ line, status }) => [line, status < 300])).toEqual([
      ['PUT /upload', false],
      ['PUT /media', true],
      ['PUT /media', true],
    ]);
    expect(putsIn(tap).flatMap(tagsOf).flat()).not.toContain('name');
  });
});

describe('a clock that is wrong, against a window of 5 s', () => {
  afterEach(() => void vi.useRealTimers());
  const shiftClock = (secs) =>
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + secs * 1000 });

  test.each([164, 86_400, -700, -86_400])('by %i s is corrected', async (secs) => {
    const [person, tap] = [newPerson(), await wiretap(strict.url, { onRequest: hideInfo })];
    shiftClock(secs);
    const { descriptor } = await person.at(tap.url).upload(newNote());
    expect(putsIn(tap)).toHaveLength(1);
    // These ask for no /info, and learn the time from the refusal.
    expect(await person.at(strict.url).list()).toHaveLength(1);
    expect(await person.at(strict.url).delete(descriptor.sha256)).toEqual({ isStillServed: false });
  });
});

describe('cancelling', () => {
  /** Cancels when the server has stored the file, and its answer is on the way. */
  async function cancelLate(person, file, onRequest) {
    const cancel = new AbortController();
    const onAnswer = ({ line }) => line === 'PUT /upload' && cancel.abort(new Error('Cancelled'));
    const tap = await wiretap(url, { onAnswer, onRequest });
    return person.at(tap.url).upload(file, { signal: cancel.signal });
  }

  test('after the last byte takes the file back', async () => {
    const [person, file] = [newPerson(), newNote()];
    await expect(cancelLate(person, file)).rejects.toThrow('Cancelled');
    expect((await fetch(`${url}/${sha256(await file.bytes())}`)).status).toBe(404);
  });

  test("leaves a file that was the owner's before, and takes back one that was only another's", async () => {
    const [owner, other, file] = [newPerson(), newPerson(), newNote()];
    await owner.at(url).upload(file);
    for (const person of [owner, other])
      await expect(cancelLate(person, file)).rejects.toThrow('Cancelled');
    expect([(await owner.at(url).list()).length, (await other.at(url).list()).length]).toEqual([
      1, 0,
    ]);
  });

  test('says so where the file could not be taken back', async () => {
    const failDeletes = ({ line }, response) =>
      line.startsWith('DELETE') && !!response.writeHead(500).end();
    await expect(cancelLate(newPerson(), newNote(), failDeletes)).rejects.toMatchObject({
      code: 'cancel_failed',
      message: expect.stringContaining('/media/'),
    });
  });

  test('midway hangs up, and publishes nothing', async () => {
    const [client, cancel] = [newPerson().at(url), new AbortController()];
    const onProgress = ({ stage, fraction }) =>
      stage === 'sending' && fraction > 0.3 && cancel.abort(new Error('Cancelled'));
    const upload = client.upload(Buffer.alloc(2 << 20, 'midway '), {
      signal: cancel.signal,
      onProgress,
    });
    await expect(upload).rejects.toThrow('Cancelled');
    expect(await client.list()).toEqual([]);
  });
});

test('a delete says when another owner keeps the URL alive', async () => {
  const [first, second, file] = [newPerson().at(url), newPerson().at(url), newNote()];
  const { descriptor } = await first.upload(file);
  await second.upload(file);
  expect([await first.delete(descriptor.url), await second.delete(descriptor.url)]).toEqual([
    { isStillServed: true },
    { isStillServed: false },
  ]);
});

test('a large file that its owner has there is not sent again', async () => {
  const tap = await wiretap(url);
  const [client, bytes] = [newPerson().at(tap.url), Buffer.alloc(2 << 20, 'again ')];
  await client.upload(bytes, { name: 'first.txt' });
  const again = await client.upload(bytes, { name: 'second.txt' });
  expect(again).toMatchObject({ wasOwned: true, descriptor: { name: 'second.txt' } });
  expect(bodiesIn(tap)).toHaveLength(bytes.length);
});

test('callbacks may be asynchronous, and what they throw passes through', async () => {
  const [person, tap] = [newPerson(), await wiretap(url)];
  const refusal = new Error('The person said no');
  const refuse = () => Promise.reject(refusal);
  const signer = { getPublicKey: async () => person.pubkey, signEvent: refuse };
  await expect(person.at(tap.url, { signer }).upload(newNote())).rejects.toBe(refusal);
  await expect(person.at(tap.url, { prepare: refuse }).upload(newNote())).rejects.toBe(refusal);
  expect(putsIn(tap)).toEqual([]);
});
