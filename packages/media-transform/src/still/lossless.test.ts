import { fixture } from '@buzz/test-support';
import { expect, test } from 'vitest';
import { cleanLosslessly } from './lossless.ts';

test.each(['photo.jpg', 'refused/phone.jpg', 'refused/untagged.mp3'])(
  '%s fares the same on the other thread, and its bytes stay with the caller',
  async (name) => {
    const [small, large] = [1, 1 << 20].map((length) =>
      Buffer.concat([fixture(name), Buffer.alloc(length)]),
    );
    const [here, there] = await Promise.all([cleanLosslessly(small), cleanLosslessly(large)]);
    expect(JSON.stringify(there)).toBe(JSON.stringify(here));
    expect(large.length).toBeGreaterThan(1 << 20);
  },
);

test('with takesInput the bytes move to the other thread, and give the same result', async () => {
  const original = Buffer.concat([fixture('refused/phone.jpg'), Buffer.alloc(1 << 20)]);
  const copied = await cleanLosslessly(original);
  expect(await cleanLosslessly(original, { takesInput: true })).toEqual(copied);
  expect(original).toHaveLength(0);
});
