import { finalizeEvent, generateSecretKey } from 'nostr-tools/pure';
import { expect, test } from 'vitest';
import { createReport, verifyReport } from './index.ts';

const HASH = 'ab'.repeat(32);
const key = generateSecretKey();
const signed = (fields = {}) =>
  finalizeEvent({ kind: 1984, created_at: 1, content: '', tags: [['x', HASH]], ...fields }, key);

test('a report names each blob once, among other tags', () => {
  const event = signed({
    tags: [
      ['x', HASH, 'spam'],
      ['e', 'cd'.repeat(32)],
      ['x', HASH],
    ],
  });
  expect(verifyReport(event)).toMatchObject({ hashes: [HASH], event: { id: event.id } });
});

test.each([
  ['check its shape', null],
  ['has kind 1', signed({ kind: 1 })],
  ['1 to 20 x tags', signed({ tags: [] })],
  ['1 to 20 x tags', signed({ tags: [['x', '../secret']] })],
  [
    '1 to 20 x tags',
    signed({ tags: Array.from({ length: 21 }, (_, n) => ['x', String(n).padStart(64, '0')]) }),
  ],
  ['id is wrong', { ...signed(), content: 'changed' }],
  ['sig is wrong', { ...signed(), sig: signed({ content: 'other' }).sig }],
])('a refusal says "%s"', (problem, body) => {
  expect(() => verifyReport(body)).toThrow(problem);
});

test('a report that we make is one that we take', async () => {
  const draft = { sha256: HASH, type: 'spam', text: 'again' };
  const { event } = verifyReport(await createReport((one) => finalizeEvent(one, key), draft));
  expect(event).toMatchObject({ content: 'again', tags: [['x', HASH, 'spam']] });
});

test('an asynchronous signature check passes nothing', () => {
  const checkSignature = async () => false;
  expect(() => verifyReport(signed(), { checkSignature })).toThrow('cannot be asynchronous');
});
