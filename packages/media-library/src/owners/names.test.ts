import { fixture } from '@buzz/test-support';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { ANN, BOB, hashOf, HOME, hoursLater, openDisk, shelfOn } from '../../test/shelf.ts';
import { countingStore } from '../../test/stores.ts';
import { nameAfterCleaning, tidyFileName } from './names.ts';

test('a name belongs to its owner, and is in no key and no sidecar', async () => {
  const { store, library, upload } = await shelfOn(countingStore());
  const name = 'تقرير 報告 📄.txt';
  const namesOf = async (owner) => (await library.list(HOME, owner)).map((row) => row.name);
  expect((await upload('x', ANN, HOME, { name })).descriptor.name).toBe(name);
  expect((await upload('x', BOB)).descriptor).not.toHaveProperty('name');
  expect([await namesOf(ANN), await namesOf(BOB)]).toEqual([[name], [undefined]]);
  const holders = [...store.objects.values()].filter(({ bytes }) => bytes.includes('報告'));
  expect(holders.map(({ key }) => key)).toEqual([expect.stringMatching(`^_lists/.*/${ANN}/`)]);
});

test('a name stays until it is changed, by a rename or by another upload', async () => {
  const { library, upload } = await shelfOn(await openDisk());
  await upload('x', ANN, HOME, { name: 'first' });
  await hoursLater(1, () => upload('newer'));
  const names = async () => (await library.list(HOME, ANN)).map(({ name }) => name);
  const again = (more) => hoursLater(2, () => upload('x', ANN, HOME, more));
  expect(await again({})).toMatchObject({ wasOwned: true, descriptor: { name: 'first' } });
  await again({ name: 'second' });
  expect(await names()).toEqual([undefined, 'second']);
  expect(await library.rename(HOME, ANN, hashOf('x'), 'third')).toMatchObject({ name: 'third' });
  expect(await library.rename(HOME, BOB, hashOf('x'), 'mine')).toBeUndefined();
  expect(await names()).toEqual([undefined, 'third']);
  expect(await library.rename(HOME, ANN, hashOf('x'), '')).not.toHaveProperty('name');
});

test("a name's extension follows a conversion", async () => {
  const { library } = await shelfOn(await openDisk());
  const body = Readable.from([fixture('refused/picture.avif')]);
  const request = { community: HOME, uploader: ANN, body, name: 'IMG 1.AVIF' };
  const { descriptor } = await library.cleanAndUpload(request);
  expect(descriptor.name).toBe(`IMG 1.${descriptor.url.split('.').at(-1)}`);
  const names = ['a.JPEG', 'v1.2', 'no extension', 'a.b.heic'];
  expect(names.map((name) => nameAfterCleaning(name, 'jpg'))).toEqual(names.with(3, 'a.b.jpg'));
});

test.each([
  ['C:\\Users\\ann\\plan.pdf', 'plan.pdf'],
  ['../../plan.pdf', 'plan.pdf'],
  [' cafe\u0301\r\n.txt ', 'café.txt'],
  ['photo\u202egpj.exe', 'photogpj.exe'],
  ['<b>"a"; 👩‍💻', '<b>"a"; 👩‍💻'],
])('the name %j is kept as %j', (given, kept) => {
  expect(tidyFileName(given)).toBe(kept);
});

test('a name that is too long is refused', () => {
  expect(tidyFileName('報'.repeat(255))).toHaveLength(255);
  expect(() => tidyFileName('a'.repeat(256))).toThrow('255 characters');
});
