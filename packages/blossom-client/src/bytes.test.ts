import { randomBytes } from 'node:crypto';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sha256 } from '../test/people.ts';
import { piecesOf, sha256Of, steadySourceOf } from './bytes.ts';

const MIB = 1 << 20;

test('a Blob is read in few large pieces, and every range gives its own bytes', async () => {
  const bytes = randomBytes(13 * MIB + 5);
  const blob = new Blob([bytes]);
  const slice = vi.spyOn(blob, 'slice');
  const source = steadySourceOf(blob);
  async function expectRange(offset, length) {
    const piece = await source.read(offset, length);
    expect(bytes.subarray(offset, offset + length).equals(piece)).toBe(true);
    piece.fill(0);
  }

  for (let offset = 0; offset < bytes.length; offset += 100_000) await expectRange(offset, 100_007);
  expect(slice).toHaveBeenCalledTimes(5);

  await expectRange(3, 16);
  expect(slice).toHaveBeenLastCalledWith(3, 19);
  await expectRange(4 * MIB - 1, 4 * MIB);
  await expectRange(8 * MIB - 1, 5 * MIB);
  await expectRange(bytes.length, 1);
});

test.for([
  ['nothing', 0, crypto],
  ['a file that Web Crypto takes', MIB + 1, crypto],
  ['a larger one', 32 * MIB + 1, crypto],
  ['a page without Web Crypto', MIB + 1, {}],
])("without Node's hash, that of %s is right", async ([, size, webCrypto]) => {
  const bytes = Buffer.alloc(size, 'abcdefg');
  const builtin = vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
  vi.stubGlobal('crypto', webCrypto);
  onTestFinished(() => {
    builtin.mockRestore();
    vi.unstubAllGlobals();
  });
  expect(await sha256Of(piecesOf(bytes))).toBe(sha256(bytes));
});
