import { generateSecretKey, finalizeEvent } from 'nostr-tools/pure';
import { expect, it } from 'vitest';
import { verifySignature } from './signatures.ts';

// An exception thrown through WebAssembly can leak its stack, until every later call fails.
it('still tells good from bad after 60,000 malformed keys and signatures', () => {
  const event = finalizeEvent(
    { kind: 1, tags: [], content: '', created_at: 0 },
    generateSecretKey(),
  );
  const [sig, id, pubkey] = [event.sig, event.id, event.pubkey].map((hex) =>
    Buffer.from(hex, 'hex'),
  );
  const offTheCurve = Buffer.from('5'.padStart(64, '0'), 'hex');

  let accepted = 0;
  for (let round = 0; round < 20_000; round++) {
    if (verifySignature(sig, id, offTheCurve)) accepted += 1;
    if (verifySignature(sig, id, Buffer.alloc(32, 0xff))) accepted += 1;
    if (verifySignature(Buffer.alloc(64, 0xff), id, pubkey)) accepted += 1;
  }
  expect(accepted).toBe(0);
  expect(verifySignature(sig, id, pubkey)).toBe(true);
  expect(verifySignature(sig, pubkey, pubkey)).toBe(false);
});
