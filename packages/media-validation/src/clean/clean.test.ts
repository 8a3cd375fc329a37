import { fixture, hasSharedFolder, sharedManifest, sharedPath } from '@buzz/test-support';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { validate } from '../index.ts';
import { bytes, overwrite, u32, zeros } from '../../test/files.ts';
import { clean } from './index.ts';

test.skipIf(!hasSharedFolder)('each hiding place gets the cleaning of its manifest', async () => {
  const rows = sharedManifest('hiding-places');
  expect(rows).toHaveLength(55);
  for (const { file, expect: expected, marker } of rows) {
    const original = readFileSync(sharedPath('hiding-places', file));
    const { content, refusal } = await clean(original);
    expect(refusal, file).toBeUndefined();
    const cleaned = Buffer.from(await content.read(0, content.size));
    expect((await validate(cleaned)).ok, file).toBe(true);
    const allowed = { accept: [original.includes(marker)], residual: [true, false] }[expected] ?? [
      false,
    ];
    expect(allowed, file).toContain(cleaned.includes(marker));
  }
});

test.each([
  ['MP3', fixture('refused/untagged.mp3'), 'refused', /^The file is MP3 audio \(audio\/mpeg\)\.$/],
  ['sound in an MP4', fixture('refused/sound-only.mp4'), 'refused', /M4A audio/],
  ['AVIF', fixture('refused/picture.avif'), 'needs_codec', /AVIF/],
  ['HEVC', fixture('refused/hevc.mp4'), 'needs_codec', /HEVC.*takes ffmpeg\.$/],
  ['a page', bytes('<!doctype html><p>'), 'refused', /HTML/],
])(
  'under buzz, %s is named, and the advice is left to the caller',
  async (_, file, status, words) => {
    expect(await clean(file, { policy: 'buzz' })).toMatchObject({
      status,
      refusal: { message: expect.stringMatching(words) },
    });
  },
);

test.each(['wide', 'pnot', 'skip', 'junk'])(
  'a MOV that opens with %s in place of ftyp is cleaned, and is no attachment',
  async (type) => {
    const mov = overwrite(fixture('refused/video.mov'), 4, type);
    expect((await validate(mov)).ok).toBe(false);
    expect(await clean(mov)).toMatchObject({ status: 'cleaned', file: { kind: 'video' } });
  },
);

test.each([
  ['heic', false],
  ['avif', true],
])('the compact form of %s is a picture', async (codec, isAv1) => {
  const file = bytes(u32(16), 'ftypmif3', codec, u32(99), 'mini', zeros(91));
  expect((await clean(file)).job).toMatchObject({ kind: 'heif', isAv1 });
});

test('a video over the limit is read only if the caller allows it, and must then fit', async () => {
  const video = fixture('video.mp4');
  const large = bytes(video, u32(50_008), 'free', zeros(50_000));
  const statusOf = async (limit, maxOriginalVideoBytes) =>
    (await clean(large, { maxBytes: { video: limit }, maxOriginalVideoBytes })).refusal?.code ??
    'cleaned';
  expect(await statusOf(video.length, undefined)).toBe('file_too_large');
  expect(await statusOf(video.length, large.length)).toBe('cleaned');
  expect(await statusOf(video.length >> 1, large.length)).toBe('file_too_large');
});

test('what is not media is left to be an attachment', async () => {
  expect(await clean(bytes('%PDF-1.7\n'))).toMatchObject({
    status: 'attachment',
    file: { ext: 'pdf' },
  });
});

test.each(['\r\n', '\uFEFF', '\uFEFF \n\n'])(
  'a photo after %j is cleaned, and text after it is left alone',
  async (stray) => {
    const after = (content) => Buffer.concat([Buffer.from(stray), Buffer.from(content)]);
    const photo = fixture('refused/photo-with-gps.jpg');
    const [plain, found] = await Promise.all([clean(photo), clean(after(photo))]);
    expect(found.removed).toEqual(plain.removed);
    expect(await found.content.read(0, Infinity)).toEqual(await plain.content.read(0, Infinity));
    expect((await clean(after('GIF89a is a format'))).status).toBe('attachment');
  },
);
