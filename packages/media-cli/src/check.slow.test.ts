import { fixture } from '@buzz/test-support';
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { newUser } from '../test/commands.ts';

test('check decodes as the server does, and finds what a HEIC holds', async () => {
  const { run, path } = newUser({ 'a.heic': 'refused/phone.heic' });
  const jpeg = fixture('photo.jpg');
  writeFileSync(path('b.jpg'), Buffer.concat([jpeg.subarray(0, 2000), jpeg.subarray(-2)]));
  const { lines } = await run(['check', '--json', 'a.heic', 'b.jpg']);
  expect(lines[0].holds).toContain('location');
  expect(lines[1]).toMatchObject({ ok: false, refusals: [{ code: 'undecodable_image' }] });
});

test('check tells damage that cleaning mends from damage that it does not', async () => {
  const { run, path } = newUser();
  writeFileSync(path('a.jpg'), fixture('photo.jpg').subarray(0, -2));
  writeFileSync(path('b.jpg'), fixture('photo.jpg').subarray(0, -200));
  expect((await run(['check', 'a.jpg'])).lines.at(-1)).toContain('mend this');
  expect((await run(['check', 'b.jpg'])).lines.at(-1)).toContain('damaged');
});
