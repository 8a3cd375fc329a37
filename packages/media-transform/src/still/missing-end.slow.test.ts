import { fixture } from '@buzz/test-support';
import { expect, test } from 'vitest';
import { cleaned, meanDifference, refusalOf } from '../../test/stills.ts';

test.each([
  ['photo.jpg', 2],
  ['photo.jpg', 1],
  ['progressive.jpg', 2],
  ['transparent.png', 12],
  ['transparent.png', 4],
])('%s without its last %i bytes gets them back', async (name, missing) => {
  const { bytes, changes } = await cleaned(fixture(name).subarray(0, -missing));
  expect([bytes.equals(fixture(name)), changes]).toEqual([true, []]);
});

test.each(['photo.jpg', 'progressive.jpg'])('%s is refused if more is missing', async (name) => {
  expect((await refusalOf(fixture(name).subarray(0, -30))).code).toBe('truncated_file');
});

test.each(['photo.jpg', 'progressive.jpg'])(
  'a trailer in place of the end of %s goes',
  async (name) => {
    const trailer = Buffer.from('48.8577,2.2950 SECRET');
    const { bytes } = await cleaned(Buffer.concat([fixture(name).subarray(0, -2), trailer]));
    expect(bytes.includes('SECRET')).toBe(false);
    expect(await meanDifference(bytes, fixture(name))).toBeLessThan(2);
  },
);
