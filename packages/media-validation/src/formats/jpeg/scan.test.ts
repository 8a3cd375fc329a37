import fc from 'fast-check';
import { expect, test } from 'vitest';
import { endOfScan } from './scan.ts';

const MARKER = /\xff+[^\0\xd0-\xd7\xff]/;

test('a scan ends where a plain search says, at any alignment', () => {
  const piece = fc.oneof(
    { weight: 30, arbitrary: fc.constantFrom([0], [1], [0x7f], [0x80], [0xd9], [0xfe]) },
    { weight: 8, arbitrary: fc.constantFrom([0xff, 0], [0xff, 0xd0], [0xff, 0xff, 0xd7]) },
    { weight: 1, arbitrary: fc.nat(255).map((byte) => [0xff, byte]) },
  );
  const pieces = fc.array(piece, { maxLength: 120, size: 'max' });
  fc.assert(
    fc.property(pieces, fc.nat(20), fc.nat(3), (parts, start, misalignment) => {
      const bytes = Uint8Array.from(parts.flat()).subarray(misalignment);
      const found = Buffer.from(bytes).toString('latin1', start).search(MARKER);
      expect(endOfScan(bytes, start)).toBe(found === -1 ? Infinity : start + found);
    }),
    { numRuns: 5000 },
  );
});
