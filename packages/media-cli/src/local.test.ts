import { validate } from '@buzz/media-validation';
import { fixture } from '@buzz/test-support';
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { npubEncode, nsecEncode } from 'nostr-tools/nip19';
import { generateSecretKey, getPublicKey } from 'nostr-tools/pure';
import { expect, test } from 'vitest';
import { newUser } from '../test/commands.ts';

const GPS = 'refused/photo-with-gps.jpg';

test('check gives every reason, what the file holds, and the advice once', async () => {
  const { run } = newUser({
    'a.jpg': 'refused/phone.jpg',
    'b.mp4': 'video.mp4',
    'c.mp3': 'refused/untagged.mp3',
  });
  const { code, lines } = await run(['check', 'a.jpg', 'b.mp4', 'c.mp3']);
  expect(code).toBe(1);
  expect(lines).toEqual([
    'a.jpg: would be refused',
    '  - The JPEG segment APP1 at byte 2 can hold metadata.',
    expect.stringMatching(/^ {2}- The JPEG segment APP2 at byte \d+ can hold metadata.$/),
    expect.stringMatching(/^ {2}Cleaning would remove: location, camera serial number, /),
    expect.stringMatching(/^ {2}Upload it with buzz-media/),
    'b.mp4: passes (video/mp4, 160x90, 2.0 s)',
    expect.stringMatching(/^ {2}Cleaning would remove: .*software name/),
    'c.mp3: would be refused',
    '  - The file is MP3 audio (audio/mpeg).',
    expect.stringMatching(/^ {2}Audio cannot be checked/),
  ]);
});

test('clean writes copies, overwrites nothing, and goes on after bad files', async () => {
  const { run, path, cwd } = newUser({
    'a.JPG': GPS,
    'b.mov': 'refused/video.mov',
    'c.mp3': 'refused/untagged.mp3',
  });
  writeFileSync(path('b.clean.mp4'), 'mine');
  mkdirSync(path('folder'));
  const args = [
    'clean',
    '--json',
    'c.mp3',
    'missing.jpg',
    'folder',
    'b.clean.mp4',
    'a.JPG',
    'b.mov',
    'a.JPG',
  ];
  const { code, lines } = await run(args);
  expect(code).toBe(3);
  expect(lines.map((line) => line.output ?? line.code)).toEqual([
    'unsupported_audio',
    'file_error',
    'file_error',
    'not_media',
    'a.clean.JPG',
    'b.clean-2.mp4',
    'a.clean.JPG',
  ]);
  expect(lines[1].error).toBe('Cannot use missing.jpg: no such file or directory.');
  expect(lines[4].removed).toContain('location');
  expect(readdirSync(cwd)).toHaveLength(7);
  expect([readFileSync(path('a.JPG')), readFileSync(path('b.clean.mp4'), 'utf8')]).toEqual([
    fixture(GPS),
    'mine',
  ]);
  for (const name of ['a.clean.JPG', 'b.clean-2.mp4'])
    expect((await validate(readFileSync(path(name)))).ok).toBe(true);
});

test("clean --out never writes over an original, even in the originals' folder", async () => {
  const { run, path } = newUser({ 'a.jpg': GPS });
  expect((await run(['clean', '--out', '.', 'a.jpg'])).lines).toEqual(['a-2.jpg']);
  expect(readFileSync(path('a.jpg'))).toEqual(fixture(GPS));
});

test('clean --in-place replaces, renames where the format changes, and keeps the mode', async () => {
  const { run, path, cwd } = newUser({
    'a.jpeg': GPS,
    'b.mov': 'refused/video.mov',
    'c.mp4': 'refused/video-with-gps.mp4',
  });
  chmodSync(path('a.jpeg'), 0o640);
  expect((await run(['clean', '--in-place', 'a.jpeg', 'b.mov', 'c.mp4'])).code).toBe(0);
  expect(readdirSync(cwd)).toEqual(['a.jpeg', 'b.mp4', 'c.mp4']);
  expect(statSync(path('a.jpeg')).mode & 0o777).toBe(0o640);
  for (const name of readdirSync(cwd))
    expect((await validate(readFileSync(path(name)))).ok).toBe(true);
});

test('HEVC without ffmpeg is refused by name, and a file name cannot steer the terminal', async () => {
  const { run } = newUser({ 'a\x1b[2J\n.mp4': 'refused/hevc.mp4' });
  const { code, stderr } = await run(['clean', 'a\x1b[2J\n.mp4'], { PATH: '' });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^a\\u001b\[2J\\u000a\.mp4: The video is HEVC.*Install ffmpeg.*\n$/);
});

test('a key is made once, in a private file', async () => {
  const { run, home } = newUser();
  const [first, second] = [await run(['whoami']), await run(['whoami'])];
  expect(first.stderr).toContain(`Made the key ${first.lines[0]}`);
  expect(second).toEqual({ code: 0, stderr: '', lines: first.lines });
  expect(statSync(`${home}/.config/buzz/media.key`).mode & 0o777).toBe(0o600);
});

test('a key is read as people save it, and never printed', async () => {
  const { run, path } = newUser();
  const key = generateSecretKey();
  const [nsec, hex] = [nsecEncode(key), Buffer.from(key).toString('hex')];
  writeFileSync(path('key'), Buffer.from(`\ufeff${nsec}\r\n`, 'utf16le'));
  const good = await Promise.all([
    run(['whoami', '--key-file', 'key']),
    run(['whoami'], { BUZZ_PRIVATE_KEY: hex.toUpperCase() }),
  ]);
  expect(good.map(({ lines }) => lines[0])).toEqual(Array(2).fill(npubEncode(getPublicKey(key))));

  const bad = await Promise.all([
    run(['whoami'], { BUZZ_PRIVATE_KEY: `${nsec}x` }),
    run(['whoami', '--key-file', hex]),
    run(['whoami', `--key=${nsec}`]),
  ]);
  for (const { code, stderr } of bad) {
    expect(code).toBe(2);
    expect(stderr).not.toMatch(new RegExp(`${nsec.slice(5, 25)}|${hex}`));
  }
});
