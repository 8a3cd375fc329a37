import { fixture } from '@buzz/test-support';
import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { refusalByType, screen, servingOf, standard, validate, validateImage } from './index.ts';
import { bytes, outcome, overwrite, splice, u32le, zeros } from '../test/files.ts';

const IMAGES = [
  'photo.jpg',
  'progressive.jpg',
  'transparent.png',
  'palette.png',
  'animated.png',
  'lossy.webp',
  'lossless.webp',
  'transparent.webp',
  'animated.webp',
  'animated.gif',
];

test.each(IMAGES)('%s has the type and dimensions that sharp reads', async (name) => {
  const { format, width, height } = await sharp(fixture(name)).metadata();
  expect(validateImage(fixture(name))).toEqual({
    ok: true,
    file: { kind: 'image', mimeType: `image/${format}`, ext: name.split('.')[1], width, height },
  });
});

test('a video has its dimensions and duration', async () => {
  expect(await validate(fixture('video.mp4'))).toEqual({
    ok: true,
    file: {
      kind: 'video',
      mimeType: 'video/mp4',
      ext: 'mp4',
      width: 160,
      height: 90,
      durationSecs: 2,
    },
  });
});

test.each([
  ['photo-with-gps.jpg', 'metadata_forbidden', 'APP1'],
  ['picture.avif', 'unsupported_type', 'AVIF'],
  ['picture.tif', 'unsupported_type', 'TIF'],
  ['moov-last.mp4', 'moov_not_first', 'after the media data'],
  ['video-with-gps.mp4', 'metadata_forbidden', 'udta'],
  ['hevc.mp4', 'unsupported_codec', 'HEVC'],
  ['mp3-sound.mp4', 'unsupported_codec', 'not AAC'],
  ['two-sounds.mp4', 'metadata_forbidden', 'track'],
  ['video.mov', 'unsupported_container', 'MOV'],
  ['sound-only.mp4', 'unsupported_audio', 'M4A audio'],
  ['untagged.mp3', 'unsupported_audio', 'MP3 audio'],
])('%s is refused as %s under buzz', async (name, code, words) => {
  const { refusals } = await validate(fixture(`refused/${name}`), { policy: 'buzz' });
  expect(refusals[0]).toMatchObject({ code, message: expect.stringContaining(words) });
});

test.each([
  ['image', fixture('photo.jpg')],
  ['gif', fixture('animated.gif')],
  ['video', fixture('video.mp4')],
  [
    'audio',
    bytes(
      'RIFF',
      u32le(38),
      'WAVEfmt ',
      ...[16, 0x10001, 8000, 16_000, 0x100002].map(u32le),
      'data',
      u32le(2),
      [1, 2],
    ),
  ],
  ['attachment', bytes('hello')],
])('the %s limit is exact, also while the file arrives', async (limit, file) => {
  const maxBytes = { image: 0, gif: 0, video: 0, audio: 0, attachment: 0, [limit]: file.length };
  expect(await outcome(file, { maxBytes })).toBe('ok');
  expect(await outcome(file, { maxBytes: { [limit]: file.length - 1 } })).toBe('file_too_large');
  const { refusalAtSize, mayBeVideo } = await screen(file, { maxBytes });
  expect(refusalAtSize(file.length)).toBeUndefined();
  expect(refusalAtSize(file.length + 1).code).toBe('file_too_large');
  expect(mayBeVideo).toBe(limit === 'video');
});

test.each([
  ['buzz', 'image/png', 50],
  ['buzz', 'image/gif', 10],
  ['buzz', 'video/mp4', 500],
  ['buzz', 'text/csv', 100],
  [undefined, 'image/png', 50],
  [undefined, 'image/gif', 50],
  [undefined, 'video/mp4', 4096],
  [undefined, 'audio/mpeg', 2048],
  [undefined, 'text/csv', 100],
])('under the policy %s, %s may have %i MiB', (policy, mimeType, mib) => {
  const size = mib * 2 ** 20;
  expect(refusalByType({ mimeType, size }, { policy })).toBeUndefined();
  expect(refusalByType({ mimeType, size: size + 1 }, { policy }).message).toContain(`${mib} MiB`);
});

test("a policy of the caller's own chooses the formats and the limits", async () => {
  const policy = { ...standard, name: 'small pictures', stores: ['PNG'], maxPixels: 100 };
  expect(await outcome(fixture('photo.jpg'), { policy })).toBe('unsupported_type');
  expect(await outcome(fixture('palette.png'), { policy })).toMatch(/^too_many_pixels/);
  expect(await outcome(fixture('palette.png'), { policy: { ...policy, maxPixels: 1e6 } })).toBe(
    'ok',
  );
  await expect(validate(fixture('photo.jpg'), { policy: 'toString' })).rejects.toThrow('policy');
});

test.each([
  ['image/jpeg', 'inline', 'image/jpeg'],
  ['audio/ogg', 'inline', 'audio/ogg'],
  ['application/pdf', 'attachment', 'application/pdf'],
  ['text/plain', 'attachment', 'text/plain'],
  ['text/html', 'attachment', 'application/octet-stream'],
  ['image/svg+xml', 'attachment', 'application/octet-stream'],
  ['text/javascript', 'attachment', 'application/octet-stream'],
])('%s is served %s, as %s', (mimeType, disposition, contentType) => {
  expect(servingOf(mimeType)).toEqual({ disposition, contentType });
});

test("a failed read is the caller's error, not a refusal", async () => {
  const video = fixture('video.mp4');
  const read = async (offset, length) =>
    offset === 32 ? Promise.reject(new Error('EIO')) : video.subarray(offset, offset + length);
  await expect(validate({ size: video.length, read })).rejects.toThrow('EIO');
});

test('names from the file are escaped', async () => {
  const { refusals } = await validate(bytes(fixture('video.mp4'), zeros(3), '\x08\x1b\r\n\xe9'));
  expect(refusals[0].element).toBe('MP4 box \\x1b\\x0d\\x0a\\xe9');
});

describe.each([...IMAGES, 'video.mp4'])('%s', (name) => {
  const file = fixture(name);

  test('is refused wherever it is cut, and whatever is appended', async () => {
    const cut = fc
      .integer({ min: 32, max: file.length - 1 })
      .map((length) => file.subarray(0, length));
    const extended = fc.uint8Array({ minLength: 1 }).map((tail) => bytes(file, tail));
    await fc.assert(
      fc.asyncProperty(fc.oneof(cut, extended), async (changed) => {
        expect(await outcome(changed)).toMatch(
          /^(truncated_file|malformed_file|metadata_forbidden)/,
        );
      }),
    );
  });

  test('gets a verdict in printable words, however it is damaged', async () => {
    const place = fc.nat(Math.min(file.length - 4, 2500));
    const patch = fc.oneof(
      fc.uint8Array({ minLength: 1, maxLength: 4 }),
      fc.constantFrom(zeros(4), Buffer.alloc(4, 0xff)),
    );
    const edits = fc.array(fc.tuple(place, patch, fc.boolean()), { minLength: 1, maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(edits, async (changes) => {
        const damaged = changes.reduce(
          (data, [at, added, inserts]) =>
            inserts ? splice(data, at, 0, added) : overwrite(data, at, added),
          file,
        );
        const { file: accepted, refusals } = await validate(damaged);
        expect(accepted?.ext ?? refusals.map(({ message }) => message).join('')).toMatch(
          /^[ -~]+$/,
        );
      }),
      { numRuns: 300 },
    );
  });
});
