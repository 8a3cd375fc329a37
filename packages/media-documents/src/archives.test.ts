import { validate } from '@buzz/media-validation';
import { fixture, hasProgram } from '@buzz/test-support';
import { locatedPhoto, pdfObjects, pdfOf, tarOf, zipOf } from '@buzz/test-support/documents';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { cleaned, outcomeOf, policy, shell, unzipped } from '../test/cleaning.ts';
import { withDocuments } from './index.ts';

const LONG_NAME = `${'folder/'.repeat(16)}café.txt`;
const FILES = {
  'z/site.jpg': locatedPhoto(),
  'z/run.sh': 'echo a script that stays as it is',
  [`z/${LONG_NAME}`]: 'far down',
  'z/._site.jpg': '\0\x05\x16\x07SECRET',
  'z/._notes': 'not from Finder',
  'z/.DS_Store': 'SECRET',
  '__MACOSX/._z': 'SECRET',
};
const PREPARE = 'chmod 751 z/run.sh; ln -s run.sh z/link;';
const NAMES = `z/site.jpg z/run.sh z/link z/${LONG_NAME} z/._notes`;
const JUNK = 'z/._site.jpg z/.DS_Store __MACOSX';

const TREE =
  'cd out; find . -printf "%p %M %l\n" | sort; cat z/run.sh z/._notes z/folder/*/*/*/*/*/*/*/*/*/*/*/*/*/*/*/*; cksum < z/site.jpg';
async function expectedTree() {
  const files = { ...FILES, 'z/site.jpg': (await cleaned(locatedPhoto())).bytes };
  return shell(`${PREPARE} mkdir out; rm -r ${JUNK}; mv z out; ${TREE}`, files).text;
}

describe.skipIf(!hasProgram('unzip'))('a ZIP', () => {
  test.each(['a.zip', '-0 a.zip', '-fz a.zip'])(
    'made by zip %s keeps names, order, modes and links, and loses times, owners and comments',
    async (options) => {
      const made = shell(
        `${PREPARE} echo SECRET | zip -qyrz ${options} ${NAMES} ${JUNK}; cat a.zip`,
        FILES,
      );
      const { bytes, removed } = await cleaned(made.output);
      const files = { 'a.zip': bytes };
      expect(shell(`unzip -q a.zip -d out; ${TREE}`, files).text).toBe(await expectedTree());
      expect(shell('unzip -Z1 a.zip', files).output.toString().trim().split('\n')).toEqual(
        NAMES.split(' '),
      );
      const details = shell('unzip -Zv a.zip', files).text;
      expect(
        new Set(details.match(/(?<=DOS date\/time\): +)\d.*|(?<=extra field: +)\d+/g)),
      ).toEqual(new Set(['1980 Jan 1 00:00:00', '0']));
      expect(bytes.toString('latin1')).not.toMatch(/SECRET|UT\t|ux\v/);
      expect(removed).toEqual(
        expect.arrayContaining(['location', 'author', 'time', 'text', 'system_files']),
      );
    },
  );

  test('that was written to a pipe, with sizes after the data, is cleaned alike', async () => {
    const [piped, plain] = ['- z/site.jpg | cat', 'a.zip z/site.jpg; cat a.zip'].map(
      (rest) => shell(`zip -q ${rest}`, FILES).output,
    );
    expect(unzipped((await cleaned(piped)).bytes)).toEqual(unzipped((await cleaned(plain)).bytes));
  });

  test('has all that is inside it cleaned, at any depth', async () => {
    const files = { 'a.pdf': pdfOf(pdfObjects()), 'b.mp4': fixture('refused/video-with-gps.mp4') };
    const { bytes } = await cleaned(
      zipOf({ 'in.tgz': gzipSync(tarOf({ 'in.zip': zipOf(files) })) }),
    );
    const inner = unzipped(shell('tar xzOf in.tgz', unzipped(bytes)).output);
    for (const [name, file] of Object.entries(files))
      expect(inner[name].equals((await cleaned(file)).bytes), name).toBe(true);
  });

  test('goes as it is if it is encrypted whole, and is stopped if only in part', async () => {
    const zip = (more) => shell(`zip -qP word a.zip z/site.jpg; ${more} cat a.zip`, FILES).output;
    expect(await outcomeOf(zip(''))).toBe('attachment');
    expect(await outcomeOf(zip('zip -q a.zip z/run.sh;'))).toMatch(
      /^cannot_clean: The problem is in "z\/site.jpg". The member is encrypted/,
    );
  });
});

describe.skipIf(process.platform !== 'linux')('a tar archive', () => {
  test.each(['gnu', 'pax --pax-option=comment=SECRET', 'ustar', 'gnu -z'])(
    'in the format %s keeps names, order, modes and links, and loses times and owners',
    async (format) => {
      const command = `${PREPARE} tar c --format=${format} --owner=SECRET:1000 --group=SECRET:1000 ${NAMES} ${JUNK}`;
      const { bytes } = await cleaned(shell(command, FILES).output);
      expect(shell(`mkdir out; tar xf a -C out; ${TREE}`, { a: bytes }).text).toBe(
        await expectedTree(),
      );
      const listing = shell('tar tvf a', { a: bytes }).output.toString();
      expect(listing.match(/(?<= 0\/0 +\d+ 1980-01-01 00:00 )\S+/g)).toEqual(NAMES.split(' '));
      expect(shell('gzip -dcf a', { a: bytes }).text).not.toContain('SECRET');
    },
  );

  test.each(['gnu', 'pax'])('in the format %s keeps a sparse file', async (format) => {
    const holes =
      'for at in 1 3 5 7 9 11; do echo $at | dd of=s bs=64k seek=$at conv=notrunc; done;';
    const { bytes } = await cleaned(shell(`${holes} tar cS --format=${format} s`).output);
    expect(shell('tar xOf a | cksum', { a: bytes }).text).toBe(shell(`${holes} cksum < s`).text);
  });
});

test('a gzip file loses its name and time, and keeps each member as it was packed', async () => {
  const member = shell('gzip -c SECRET.txt', { 'SECRET.txt': 'one line of the log\n' }).output;
  const { bytes, found } = await cleaned(Buffer.concat([member, member]));
  const bare = Buffer.concat([Buffer.from('1f8b08000000000000ff', 'hex'), member.subarray(21)]);
  expect(bytes).toEqual(Buffer.concat([bare, bare]));
  expect(String(gunzipSync(bytes))).toBe('one line of the log\n'.repeat(2));
  expect(found).toContainEqual({ kind: 'path', value: 'SECRET.txt' });
});

test.each(['META-INF/MANIFEST.MF', 'tool-1.0.dist-info/RECORD', 'oci-layout'])(
  'a package with %s is left whole, and stopped if it holds a location',
  async (seal) => {
    for (const pack of [zipOf, tarOf]) {
      expect(await outcomeOf(pack({ [seal]: 'hashes', 'a.jpg': fixture('photo.jpg') }))).toBe(
        'attachment',
      );
      expect(await outcomeOf(pack({ [seal]: 'hashes', 'a.jpg': locatedPhoto() }))).toMatch(
        /^cannot_clean: .* location in "a.jpg"/,
      );
    }
  },
);

const compoundFile = (stream) =>
  Buffer.concat([
    Buffer.from('d0cf11e0a1b11ae1', 'hex'),
    Buffer.alloc(504),
    Buffer.from(stream, 'utf16le'),
    Buffer.alloc(512),
  ]);
const RAW_PHOTO = Buffer.concat([Buffer.from('FUJIFILMCCD-RAW 0201'), Buffer.alloc(200)]);

test.each([
  ['a legacy document', compoundFile('WordDocument'), /^cannot_clean: The file is a legacy Office/],
  ['a docx with a password', compoundFile('EncryptedPackage'), /^attachment$/],
  [
    'RTF with an author',
    '{\\rtf1{\\info{\\author SECRET}}Text}',
    /^cannot_clean: The file is an RTF/,
  ],
  [
    'EPS with an author',
    '%!PS-Adobe-3.0 EPSF-3.0\n%%For: SECRET\nshowpage\n',
    /^cannot_clean: The file is a PostScript/,
  ],
  ['plain EPS', '%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 1 1\nshowpage\n', /^attachment$/],
  ['plain RTF', '{\\rtf1 Text}', /^attachment$/],
  [
    'flat OpenDocument',
    '<?xml version="1.0"?><office:document a=""/>',
    /^cannot_clean: .*one XML file/,
  ],
  ['other XML', '<?xml version="1.0"?><notes/>', /^attachment$/],
  [
    '7z',
    Buffer.from('377abcaf271c0004'.padEnd(80, '0'), 'hex'),
    /^cannot_clean: The file is an archive \(7z\)/,
  ],
  [
    'RAR',
    Buffer.from('526172211a070100'.padEnd(80, '0'), 'hex'),
    /^cannot_clean: The file is an archive \(rar\)/,
  ],
  [
    'a raw photo in a ZIP',
    zipOf({ 'a.raf': RAW_PHOTO }),
    /^cannot_clean: The problem is in "a.raf". /,
  ],
  [
    'a broken photo with EXIF in a tar',
    tarOf({ 'a.jpg': locatedPhoto().subarray(0, 400) }),
    /^cannot_clean: The problem is in "a.jpg". /,
  ],
  [
    'a broken photo without in a tar',
    tarOf({ 'a.jpg': fixture('photo.jpg').subarray(0, 400) }),
    /^cleaned$/,
  ],
  [
    'a program in a ZIP',
    zipOf({ tool: Buffer.from('7f454c46'.padEnd(200, '0'), 'hex') }),
    /^cleaned$/,
  ],
  ['half a ZIP', zipOf(FILES).subarray(0, 900), /^malformed_file: The ZIP archive is cut short/],
  ['half a tar', tarOf(FILES).subarray(0, 900), /^malformed_file: The tar archive is cut short/],
  ['half a gzip file', gzipSync(locatedPhoto()).subarray(0, 900), /^malformed_file: .* cut short/],
  [
    'a wrong checksum',
    zipOf({ a: { packed: gzipSync('a').subarray(10), size: 1, crc: 7 } }),
    /^malformed_file: The problem is in "a". .*checksum/,
  ],
])('the outcome for %s', async (_, file, outcome) => {
  expect(await outcomeOf(file)).toMatch(outcome);
});

test('validation names the part that holds a location, in printable text, unless it is to be kept', async () => {
  const file = gzipSync(tarOf({ 'in.zip': zipOf({ '../\x1b[2Ja.jpg': locatedPhoto() }) }));
  expect((await validate(file, { policy })).refusals).toEqual([
    {
      code: 'location_found',
      message: 'The problem is in "in.zip > ../\\x1b[2Ja.jpg". The metadata holds a location.',
    },
  ]);
  expect((await validate(file, { policy, keepMetadata: true })).ok).toBe(true);
  expect((await validate(file, { policy: withDocuments('buzz') })).ok).toBe(true);
});

test('a long name outside ASCII leaves room in a refusal for its reason', async () => {
  const outcome = await outcomeOf(zipOf({ ['図'.repeat(120)]: zipOf({ a: 'b' }).subarray(0, 40) }));
  expect(outcome.slice(0, 500)).toMatch(/has no directory\.$/);
});
