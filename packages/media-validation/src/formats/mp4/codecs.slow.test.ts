import { fixture, hasProgram } from '@buzz/test-support';
import { describe, expect, test } from 'vitest';
import { box, replaceBox } from '../../../test/boxes.ts';
import { bytes, outcome, overwrite, u32, zeros } from '../../../test/files.ts';
import { expectDamageHandled } from '../../../test/mutations.ts';
import {
  bytesOf,
  clean,
  expectCleaned,
  framesOf,
  make,
  samplesOf,
  save,
} from '../../../test/videos.ts';
import { toByteSource } from '../../byte-source.ts';
import { QUICKTIME } from '../../containers/iso/brands.ts';
import { standard } from '../../policies.ts';
import { cleanMovie } from './clean.ts';

const PICTURE = '-f lavfi -i testsrc2=size=176x144:rate=10:duration=0.5';
const SOUND = '-f lavfi -i sine=duration=0.5';
const TAGS = '-metadata location=+48.8577+002.2950/ -metadata artist=Someone';
const X265 = '-c:v libx265 -preset ultrafast -x265-params log-level=none';
const HDR10 = 'master-display=G(1,2)B(3,4)R(5,6)WP(7,8)L(9,1):max-cll=1000,400';

const unit = (...parts) => bytes([0, 0, 0, 1], ...parts);

describe.skipIf(!hasProgram('ffmpeg'))('HEVC', () => {
  test.each([
    ['in hvc1', 'mov', `${X265} -tag:v hvc1`],
    [
      'in fragments, with its sets in the frames',
      'mp4',
      `${X265}:repeat-headers=1:keyint=2:aud=1:hash=1 -movflags frag_keyframe`,
    ],
    [
      'with temporal layers and a cropped size',
      'mp4',
      `${X265}:temporal-layers=1 -vf crop=170:142`,
    ],
  ])('%s keeps its frames, and loses its encoder', async (_, ext, options) => {
    const original = make(ext, `${PICTURE} ${SOUND} ${TAGS} ${options}`);
    expect(original.includes('x265')).toBe(true);
    const { content, text, removed, file } = await expectCleaned(original);
    expect(text).not.toMatch(/x265|hev1|Someone/);
    expect(removed).toEqual(expect.arrayContaining(['location', 'software']));
    expect(file).toMatchObject(
      options.includes('170:142') ? { width: 170, height: 142 } : { width: 176 },
    );
    expect(framesOf(content, 'v')).toEqual(framesOf(original, 'v'));
    expect(await outcome(content, { policy: 'buzz' })).toBe('unsupported_codec MP4 box hvc1');
  });

  test("the record is ffmpeg's own, with light levels and without x265's settings", async () => {
    const options = `${PICTURE} -pix_fmt yuv420p10le -tag:v hvc1 -movflags faststart ${X265}:${HDR10}`;
    const recordOf = (file) => file.subarray(file.indexOf('hvcC'), file.indexOf('hvcC') + 26);
    const original = make('mp4', options);
    expect(await outcome(replaceBox(original, 'udta', () => box('free')))).toBe(
      'metadata_forbidden MP4 box hvcC',
    );
    const { content } = await expectCleaned(original);
    expect(recordOf(content)).toEqual(recordOf(original));
    expect(content.includes(Buffer.of(144, 4, 3, 232, 1, 144))).toBe(true);
  });

  test("Dolby Vision's units, a second eye and a time code go", async () => {
    const stream = make('hevc', `${PICTURE} -frames:v 1 ${X265}:info=0`);
    const extras = bytes(
      unit([62 << 1, 1], 'dolby-rpu'),
      unit([1 << 1, (1 << 3) | 1], 'second-eye'),
      unit([40 << 1, 1, 136, 9], 'time-code', [0x80]),
    );
    const mux = (raw) => make('mp4', `-f hevc -i ${save(raw)} -c copy`);
    const original = mux(bytes(stream, extras));
    expect(original.includes('dolby-rpu')).toBe(true);
    const { content, removed } = await expectCleaned(original);
    expect(removed).toEqual(['time', 'software', 'extra_images', 'other']);
    expect(content.equals((await expectCleaned(mux(stream))).content)).toBe(true);
  });

  test('Dolby Vision with no picture underneath is refused', async () => {
    const record = box('dvcC', [1, 0, 5 << 1], zeros(21));
    const original = make('mp4', `${PICTURE} ${X265} -movflags faststart`);
    const dolby = replaceBox(original, 'hev1', (payload) => box('dvhe', payload, record));
    expect((await clean(dolby)).refusal.message).toContain('Dolby Vision');
  });

  test('a size over 4K is found in the parameter sets', async () => {
    const original = make('mp4', `-f lavfi -i color=size=4000x64 -frames:v 1 ${X265}`);
    const stripped = await bytesOf((await clean(original)).stripped);
    const understated = overwrite(stripped, stripped.indexOf('hvc1') + 28, u32(64 * 65537));
    expect(await outcome(understated)).toBe('too_many_pixels MP4 box hvc1');
  });

  test('damaged, it is refused with a reason or cleaned', async () => {
    await expectDamageHandled(fixture('refused/hevc.mp4'), 200);
  });
});

describe.skipIf(!hasProgram('ffmpeg'))('a movie that needs a codec', () => {
  test.each([
    ['mov', '-c:v prores -c:a pcm_s24le'],
    ['mov', '-c:v mjpeg -c:a pcm_u8'],
    ['mov', '-c:v qtrle -c:a adpcm_ima_qt'],
    ['mov', '-c:v png -pix_fmt pal8 -c:a pcm_f32le -ar 96000 -ac 2'],
    ['mov', '-c:v mpeg2video -c:a pcm_s16le -movflags frag_keyframe+empty_moov'],
    ['3gp', '-c:v h263 -c:a aac'],
    ['mp4', '-c:v mpeg4 -c:a libmp3lame'],
    ['mp4', '-c:v libvpx-vp9 -deadline realtime -c:a flac -strict -2'],
    ['mp4', '-c:v libaom-av1 -cpu-used 8 -usage realtime -c:a ac3'],
    ['mp4', '-pix_fmt yuv444p -c:a libopus'],
  ])('%s from %s is stripped, and decodes the same', async (ext, codecs) => {
    const original = make(ext, `${PICTURE} ${SOUND} ${TAGS} ${codecs}`);
    const { status, stripped, job, removed } = await clean(original);
    expect([status, removed[0]]).toEqual(['needs_codec', 'location']);
    const content = await bytesOf(stripped);
    expect(content.toString('latin1')).not.toMatch(/Someone|48\.8577|loci|Lavf|FFMP/);
    expect(framesOf(content, 'v')).toEqual(framesOf(original, 'v'));
    expect(samplesOf(content)).toBe(samplesOf(original));

    const again = await clean(content);
    expect(again.job.movie).toEqual(job.movie);
    expect(content.equals(await bytesOf(again.stripped)), 'twice equals once').toBe(true);
  });

  test('the EXIF in frames of Motion JPEG goes', async () => {
    const photo = fixture('photo.jpg');
    const exif = bytes([0xff, 0xe1, 0, 20], 'Exif\0\0SerialNumber');
    const frame = save(bytes(photo.subarray(0, 2), exif, photo.subarray(2)), 'jpg');
    const original = make('mov', `-loop 1 -i ${frame} -frames:v 2 -c copy`);
    const { stripped, removed } = await clean(original);
    const content = await bytesOf(stripped);
    expect([removed[0], content.includes('Exif')]).toEqual(['serial_number', false]);
    expect(framesOf(content, 'v')).toEqual(framesOf(original, 'v'));
  });

  test('inside a document a MOV stays one, and is stopped if it hides picture', async () => {
    const inside = (file) =>
      cleanMovie(toByteSource(file), { policy: standard, type: QUICKTIME, depth: 1 });
    const whole = make('mov', `${PICTURE} -pix_fmt yuv420p`);
    expect((await bytesOf((await inside(whole)).content)).toString('latin1', 8, 12)).toBe('qt  ');
    const { stripped, refusal } = await inside(make('mov', `-ss 0.4 -i ${save(whole)} -c copy`));
    expect([stripped, refusal.message]).toEqual([undefined, expect.stringContaining('0.40 s')]);
  });
});
