import fc from 'fast-check';
import { expect } from 'vitest';
import { clean, expectCleaned } from './videos.ts';

/** Changes a few bytes, mostly in the fields that follow a box's name, and may cut the file short. */
function mutationsOf(file) {
  const names = [...file.toString('latin1').matchAll(/(?<=\0\0..)[a-z][a-zC14]{3}/gs)].map(
    ({ index }) => index,
  );
  const nearName = fc
    .tuple(fc.constantFrom(...names), fc.integer({ min: -4, max: 40 }))
    .map(([at, by]) => at + by);
  const place = fc.oneof({ arbitrary: nearName, weight: 4 }, fc.nat(file.length - 1));
  const value = fc.oneof(fc.constantFrom(0, 1, 2, 0x7f, 0x80, 0xff), fc.nat(255));
  const length = fc.oneof({ arbitrary: fc.constant(file.length), weight: 9 }, fc.nat(file.length));
  return fc
    .tuple(fc.array(fc.tuple(place, value), { minLength: 1, maxLength: 4 }), length)
    .map(([changes, end]) => {
      const copy = Buffer.from(file);
      for (const [at, byte] of changes) copy[at] = byte;
      return copy.subarray(0, end);
    });
}

async function expectSoundOutcome(file) {
  const { status, refusal } = await clean(file);
  if (status === 'cleaned') await expectCleaned(file);
  else if (status !== 'attachment') expect(refusal.message).toMatch(/^[ -~]+\.$/);
}

export const expectDamageHandled = (file, numRuns) =>
  fc.assert(fc.asyncProperty(mutationsOf(file), expectSoundOutcome), { numRuns });
