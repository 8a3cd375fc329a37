import { createCipheriv } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { newPerson, sha256 } from '../test/people.ts';
import { mediaServer, wiretap } from '../test/servers.ts';

const MB = 1_000_000;
const SETTINGS = { BUZZ_MAX_FILE_BYTES: String(300 * MB) };

/** Bytes that do not repeat, so that a part in the wrong place shows in the hash. */
function noise(size) {
  const bytes = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(
    Buffer.alloc(size),
  );
  return bytes.fill('data', 0, 4);
}

/** Counts the bytes of all bodies, and calls `act` as the count passes each of the marks. */
async function countingTap(url, marks, act, hooks = {}) {
  const tap = await wiretap(url, {
    ...hooks,
    keepsBodies: false,
    onPiece(piece, socket) {
      tap.bytes += piece.length;
      if (tap.bytes > marks[0] && marks.shift()) act(socket);
    },
  });
  return Object.assign(tap, { bytes: 0 });
}

test('200 MB that are cut three times send at most 1.2 times their size', async () => {
  const { url } = await mediaServer(onTestFinished, SETTINGS);
  const [bytes, marks] = [noise(200 * MB), [47 * MB, 101 * MB, 199 * MB]];
  const tap = await countingTap(url, marks, (socket) => socket.resetAndDestroy());
  // What the client reads to send includes what was lost on the way.
  let [read, isSending] = [0, false];
  const source = {
    size: bytes.length,
    async read(offset, length) {
      const piece = bytes.subarray(offset, offset + length);
      if (isSending) read += piece.length;
      return piece;
    },
  };
  const onProgress = ({ stage }) => (isSending ||= stage === 'signing');
  const { descriptor } = await newPerson()
    .at(tap.url)
    .upload(source, { name: 'big.bin', onProgress });
  expect(descriptor).toMatchObject({ sha256: sha256(bytes), name: 'big.bin' });
  expect(marks).toEqual([]);
  expect(read).toBeGreaterThanOrEqual(tap.bytes);
  expect(read / bytes.length).toBeLessThanOrEqual(1.2);
});

test('an upload outlives a server that is killed and started again', async () => {
  const first = await mediaServer(onTestFinished, SETTINGS);
  const bytes = noise(40 * MB);
  const restarts: Promise<{ url: string }>[] = [];
  const tap = await countingTap(first.url, [22 * MB], () => {
    restarts.push(first.command.stop('SIGKILL').then(() => mediaServer(onTestFinished, first.env)));
  });
  const { descriptor } = await newPerson().at(tap.url).upload(bytes);
  expect([descriptor.sha256, (await restarts[0]).url]).toEqual([sha256(bytes), first.url]);
  expect(tap.bytes / bytes.length).toBeLessThan(1.3);
});

test('a small upload waits for a server that restarts', async () => {
  const first = await mediaServer(onTestFinished);
  const client = newPerson().at(first.url);
  await client.info();
  await first.command.stop('SIGTERM');
  let restart;
  const onProgress = ({ reason }) =>
    reason === 'away' && (restart ??= mediaServer(onTestFinished, first.env));
  const bytes = noise(1000);
  expect((await client.upload(bytes, { onProgress })).descriptor.sha256).toBe(sha256(bytes));
});

test.each([
  ['goes on where a paused one ended', true, 0.9, 1.3],
  ['finds no parts of a cancelled one', false, 1.5, 2],
])('a new client %s', async (_, keepsParts, least, most) => {
  const { url } = await mediaServer(onTestFinished, SETTINGS);
  const [person, bytes, cancel] = [newPerson(), noise(40 * MB), new AbortController()];
  const tap = await countingTap(url, [22 * MB], () => cancel.abort(new Error('Cancelled')));
  await expect(
    person.at(tap.url).upload(bytes, { signal: cancel.signal, keepsParts }),
  ).rejects.toThrow('Cancelled');
  expect(await person.at(url).list()).toEqual([]);

  expect((await person.at(tap.url).upload(bytes)).descriptor.sha256).toBe(sha256(bytes));
  expect(tap.bytes / bytes.length).toBeGreaterThan(least);
  expect(tap.bytes / bytes.length).toBeLessThan(most);
});

test('a last answer that is lost costs no second upload', async () => {
  const { url } = await mediaServer(onTestFinished, SETTINGS);
  const bytes = noise(12 * MB);
  const onAnswer = ({ line, status }, response) =>
    line.startsWith('PATCH') && status === 201 && !!response.destroy();
  const tap = await countingTap(url, [], undefined, { onAnswer });
  expect(await newPerson().at(tap.url).upload(bytes)).toMatchObject({
    wasOwned: false,
    descriptor: { sha256: sha256(bytes) },
  });
  expect([tap.bytes, tap.lines().at(-1)]).toEqual([bytes.length, `PUT /files/${sha256(bytes)}`]);
});
