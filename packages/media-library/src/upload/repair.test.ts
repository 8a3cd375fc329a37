import { fixture } from '@buzz/test-support';
import { expect, test } from 'vitest';
import { hashOf, HOME, openDisk, shelfOn } from '../../test/shelf.ts';
import { verifyStore } from '../upkeep/index.ts';

const photo = fixture('photo.jpg');

test('a repair replaces the wrong bytes that this server has cached', async () => {
  const { store, library, upload } = await shelfOn(await openDisk());
  const cached = async () => String(await (await library.find(HOME.id, hashOf('sound'))).read());
  await upload('sound');
  await store.put(`${hashOf('sound')}.txt`, Buffer.from('wrong'));
  expect(await cached()).toBe('wrong');
  await verifyStore(store);
  await upload('sound');
  expect(await cached()).toBe('sound');
});

test.each([
  ['blob', 'jpg', photo.subarray(0, 5000), 'wrong_hash'],
  ['thumbnail', 'thumb.jpg', Buffer.alloc(0), 'missing'],
])(
  'a %s that a copy cut short is hidden, found and repaired',
  async (variant, ext, cut, problem) => {
    const { store, upload, read } = await shelfOn(await openDisk());
    const key = `${hashOf(photo)}.${ext}`;
    await upload(photo);
    const whole = await read(photo, HOME, variant);
    await store.put(key, cut);
    expect(await read(photo, HOME, variant)).toBe('damaged');
    expect((await verifyStore(store)).damage).toEqual([{ key, problem }]);
    await upload(photo);
    expect(await read(photo, HOME, variant)).toBe(whole);
  },
);
