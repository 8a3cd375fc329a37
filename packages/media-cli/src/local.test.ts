import { validate } from '@buzz/media-validation';
import { clean } from '@buzz/media-validation/clean';
import { fixture } from '@buzz/test-support';
import {
  chmodSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { npubEncode, nsecEncode } from 'nostr-tools/nip19';
import { generateSecretKey, getPublicKey } from 'nostr-tools/pure';
import { expect, test } from 'vitest';
import { COMMAND, newUser } from '../test/commands.ts';

const GPS = 'refused/photo-with-gps.jpg';

test('check gives every reason, what the file holds, and the advice once', async () => {
  const { run } = newUser({
    'a.jpg': 'refused/phone.jpg',
    'b.mp4': 'video.mp4',
    'c.mp3': 'refused/untagged.mp3',
  });
  const { code, lines } = await run(['check', '--policy', 'buzz', 'a.jpg', 'b.mp4', 'c.mp3']);
  expect(code).toBe(1);
  expect(lines.filter((line) => !line.startsWith('    '))).toEqual([
    'a.jpg: would be refused',
    '  - The JPEG segment APP1 at byte 2 can hold metadata.',
    expect.stringMatching(/^ {2}- The JPEG segment APP2 at byte \d+ can hold metadata.$/),
    expect.stringMatching(/^ {2}Cleaning would remove: location, camera serial number, /),
    '  buzz-media upload and buzz-media clean mend this.',
    'b.mp4: passes (video/mp4, 160x90, 2.0 s)',
    expect.stringMatching(/^ {2}Cleaning would remove: .*software name/),
    'c.mp3: would be refused',
    '  - The file is MP3 audio (audio/mpeg).',
    expect.stringMatching(/^ {2}The policy standard takes M4A, MP3/),
  ]);
  expect(lines).toContainEqual(expect.stringMatching(/^ {4}location: .*\d+\.\d+/));
  expect(lines).toContainEqual(expect.stringMatching(/^ {4}camera serial number: \S/));
  expect(lines.join()).not.toContain('ZIP');
});

test('clean writes copies, overwrites nothing, and goes on after bad files', async () => {
  const { run, path, cwd } = newUser({
    'a.JPG': GPS,
    'b.mov': 'refused/video.mov',
    'c.mp3': 'refused/untagged.mp3',
  });
  writeFileSync(path('b.clean.mp4'), 'mine');
  const args = [
    'clean',
    '--json',
    '--policy=buzz',
    'c.mp3',
    'missing.jpg',
    '/dev/null',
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
  expect(readdirSync(cwd)).toHaveLength(6);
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

test('under buzz, HEVC without ffmpeg is refused by name, and a file name cannot steer the terminal', async () => {
  const { run } = newUser({ 'a\x1b[2J\n.mp4': 'refused/hevc.mp4' });
  const { code, stderr } = await run(['clean', '--policy', 'buzz', 'a\x1b[2J\n.mp4'], { PATH: '' });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^a\\u001b\[2J\\u000a\.mp4: The video is HEVC.*Install ffmpeg.*\n$/);
});

test('clean takes folders, keeps their tree, and leaves out what is hidden or linked', async () => {
  const { run, path, filesIn } = newUser({
    'trip/a.jpg': GPS,
    'trip/day 2/a.jpg': GPS,
    'trip/day 2/b.mov': 'refused/video.mov',
    'trip/.thumbs/a.jpg': GPS,
    'home/c.jpg': GPS,
  });
  writeFileSync(path('trip/notes.txt'), 'words');
  symlinkSync(path('home'), path('trip/link'));
  const tree = ['a.jpg', 'day 2/a.jpg', 'day 2/b.mp4'];

  const { code, stderr } = await run(['clean', '--out', 'out', 'trip', 'home/']);
  expect([code, filesIn('out')]).toEqual([
    0,
    ['home/c.jpg', ...tree.map((name) => `trip/${name}`)],
  ]);
  expect(stderr.match(/^\S+(?=: skipped)/gm)).toEqual([
    'trip/.thumbs',
    'trip/link',
    'trip/notes.txt',
  ]);

  // A second run takes up none of the first one's results.
  for (let runs = 0; runs < 2; runs++)
    await Promise.all([run(['clean', '--out', 'trip/out', 'trip']), run(['clean', 'home'])]);
  expect([filesIn('trip/out'), filesIn('home')]).toEqual([tree, ['c.clean.jpg', 'c.jpg']]);
});

test('clean --no-convert keeps HEIC and HEVC, and sound is cleaned too', async () => {
  const { run, path } = newUser({
    'a.HEIC': 'refused/phone.heic',
    'b.mp4': 'refused/hevc.mp4',
    'c.mp3': 'refused/untagged.mp3',
  });
  const { lines } = await run(['clean', '--json', '--no-convert', 'a.HEIC', 'b.mp4', 'c.mp3']);
  expect(lines).toMatchObject([
    { output: 'a.clean.HEIC', removed: expect.arrayContaining(['location']), changes: [] },
    { output: 'b.clean.mp4', changes: [] },
    { output: 'c.clean.mp3', type: 'audio/mpeg' },
  ]);
  expect(readFileSync(path('a.clean.HEIC')).includes('Exif')).toBe(false);
  expect(readFileSync(path('b.clean.mp4')).includes('hvcC')).toBe(true);
});

test("a wrong option gets the parser's own words, and then the advice", async () => {
  expect(await newUser().run(['clean', '--outt', 'a'])).toEqual({
    code: 2,
    lines: [],
    stderr: "error: unknown option '--outt'\n(Did you mean --out?)\nSee buzz-media --help.\n",
  });
});

test('--version prints the version of the package', async () => {
  const { version } = JSON.parse(readFileSync(join(COMMAND, '../../package.json'), 'utf8'));
  expect(await newUser().run(['--version'])).toEqual({ code: 0, lines: [version], stderr: '' });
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

test.skipIf(process.platform !== 'linux')('a name that is not UTF-8 is called that', async () => {
  const { run, path } = newUser({ 'trip/a.jpg': GPS });
  writeFileSync(Buffer.concat([Buffer.from(path('trip/caf')), Buffer.of(0xe9)]), 'words');
  const { code, lines, stderr } = await run(['clean', 'trip']);
  expect([code, lines]).toEqual([3, ['trip/a.clean.jpg']]);
  expect(stderr).toContain('Its name is not UTF-8');
});

test('many files come out in their order, each as it would alone', async () => {
  const kinds = [GPS, 'refused/phone.jpg', 'palette.png', 'refused/untagged.mp3'];
  const files = Array.from({ length: 24 }, (_, at) => [`${10 + at}.x`, kinds[at % kinds.length]]);
  const { run, path, cwd } = newUser(Object.fromEntries(files));
  const names = files.map(([name]) => name);
  const { lines } = await run(['clean', '--json', '--policy=buzz', '--no-convert', ...names]);
  expect(lines.map(({ file, ok }) => [file, ok])).toEqual(
    names.map((name, at) => [name, at % 4 < 3]),
  );
  for (const { file, output } of lines.filter(({ ok }) => ok)) {
    const { content, stripped } = await clean(readFileSync(path(file)), { policy: 'buzz' });
    expect(readFileSync(path(output))).toEqual(
      Buffer.from(await (content ?? stripped).read(0, 1e7)),
    );
  }
  expect(readdirSync(cwd)).toHaveLength(24 + 18);
});
