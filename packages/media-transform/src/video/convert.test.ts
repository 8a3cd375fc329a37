import { validate } from '@buzz/media-validation';
import { fixture, hasProgram } from '@buzz/test-support';
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  convert,
  expectConverted,
  folder,
  make,
  PICTURE,
  SOUND,
  streamsOf,
} from '../../test/videos.ts';

const hevc = fixture('refused/hevc.mp4');
const QUIET = '-x265-params log-level=none';
const withHole = (file) => file.fill(0, file.length >> 1, (3 * file.length) >> 2);

const NO_FFMPEG = { ffmpeg: 'no-such-program' };

test.each([NO_FFMPEG, { ffmpeg: false }, { convert: false }])(
  'with %j, HEVC is cleaned and kept',
  async (options) => {
    const { changes, content, file } = await expectConverted(hevc, options);
    expect(changes).toEqual([]);
    expect(content.includes('hvcC')).toBe(true);
    expect(await validate(content)).toEqual({ ok: true, file });
  },
);

test("without ffmpeg, buzz's policy refuses HEVC by name", async () => {
  expect((await convert(hevc, { ...NO_FFMPEG, policy: 'buzz' })).refusal).toEqual({
    code: 'unsupported_codec',
    message: 'The video is HEVC (H.265), and converting it takes ffmpeg.',
    needs: 'ffmpeg',
  });
});

describe.skipIf(!hasProgram('ffmpeg'))('with ffmpeg', () => {
  test('HEVC becomes H.264 that passes, with progress and no file left', async () => {
    const progress = [];
    const { content, file } = await expectConverted(hevc, {
      onProgress: (done) => progress.push(done),
    });
    expect(await validate(content)).toEqual({ ok: true, file });
    expect(content.toString('latin1')).not.toMatch(/x26[45]|Lav[cf]/);
    expect(progress.at(-1)).toBe(1);
    expect(readdirSync(folder).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  });

  test.each(['beforeConversion', 'onProgress'])('a %s that rejects ends it', async (callback) => {
    const refuse = () => Promise.reject(new Error('not now'));
    await expect(convert(hevc, { [callback]: refuse })).rejects.toThrow('not now');
  });

  test("it waits in the caller's queue", async () => {
    const inTurn = (job) => Promise.reject(new Error(`queued ${job.kind}`));
    await expect(convert(hevc, { inTurn })).rejects.toThrow('queued video');
  });

  test('an original over the limit is converted where the caller allows it', async () => {
    const large = Buffer.concat([hevc, Buffer.alloc(200_000)]);
    const maxBytes = { video: 200_000 };
    expect((await convert(large, { maxBytes })).refusal.code).toBe('file_too_large');
    await expectConverted(large, { maxBytes, maxOriginalVideoBytes: large.length });
  });

  test('part of a split recording is judged by its own length', async () => {
    const { file } = await expectConverted(make('mkv', `${PICTURE} -output_ts_offset 700`));
    expect(file.durationSecs).toBeLessThan(5);
  });

  test.each([
    [
      'mkv',
      'libx264',
      'cut in half',
      (file) => file.subarray(0, file.length / 2),
      'truncated_file',
    ],
    ['mkv', 'libx264', 'with a hole', withHole, 'malformed_file'],
    ['mov', 'libx265', 'with a hole', withHole, 'malformed_file'],
    [
      'mkv',
      'libx264',
      'padded with zeros',
      (file) => Buffer.concat([file, Buffer.alloc(999)]),
      undefined,
    ],
  ])('%s from %s, %s, is never converted in part', async (ext, codec, _, damage, code) => {
    const whole = make(ext, `-f lavfi -i testsrc2=d=3:s=160x120 -c:v ${codec} ${QUIET} -g 10`);
    expect((await convert(damage(Buffer.from(whole)))).refusal?.code).toBe(code);
  });

  test('WebM becomes H.264 and AAC, and its tags are reported', async () => {
    const tags = '-metadata title=Holiday -metadata location=+48.8577+002.2950/';
    const webm = make('webm', `${PICTURE} ${SOUND} -c:v libvpx -deadline realtime ${tags}`);
    const { path, removed, content } = await expectConverted(webm);
    expect(streamsOf(path).map((stream) => stream.codec_name)).toEqual(['h264', 'aac']);
    expect(removed).toEqual(expect.arrayContaining(['location', 'software', 'text']));
    expect(content.toString('latin1')).not.toMatch(/Holiday|48\.8577/);
    expect((await convert(webm, NO_FFMPEG)).refusal.needs).toBe('ffmpeg');
  });
});
