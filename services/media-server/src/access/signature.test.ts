import { hexToBytes } from 'nostr-tools/utils';
import { expect, test } from 'vitest';
import { checkSignature } from './signature.ts';
import { someone } from '../../test/client.ts';

test('a malformed key or signature is a plain no', () => {
  const event = someone.sign({ kind: 1, created_at: 1, content: '', tags: [] });
  const [signature, id, pubkey] = [event.sig, event.id, event.pubkey].map(hexToBytes);
  const offCurve = hexToBytes('5'.padStart(64, '0'));
  expect(checkSignature(signature, id, offCurve)).toBe(false);
  expect(checkSignature(new Uint8Array(64).fill(255), id, pubkey)).toBe(false);
  expect(checkSignature(signature, new Uint8Array(32), pubkey)).toBe(false);
  expect(checkSignature(signature, id, pubkey)).toBe(true);
});
