import { hasProgram } from '@buzz/test-support';
import { describe, expect, test } from 'vitest';
import {
  convert,
  expectConverted,
  HEVC,
  make,
  PICTURE,
  run,
  save,
  SOUND,
  streamsOf,
} from '../../test/videos.ts';

const frameHashes = (path, kind) =>
  run('ffmpeg', `-i ${path} -map 0:${kind} -fps_mode passthrough -f framecrc -`)
    .toString()
    .split('\n')
    .flatMap((line) => /0x\w+/.exec(line.replace(/^#.*/, '')) ?? []);

const frameTimes = (path) =>
  JSON.parse(
    run('ffprobe', '-select_streams v -show_entries frame=pts_time -of json', path).toString(),
  ).frames.map((frame) => Number(frame.pts_time));

/** The seconds from the first white frame to the first loud sound. */
function lagOf(path) {
  const log = run(
    'ffmpeg',
    `-copyts -i ${path} -vf blackdetect=d=0,metadata=print:file=- -af silencedetect=d=0.1,ametadata=print:file=- -f null -`,
  ).toString();
  return Number(/silence_end=([\d.]+)/.exec(log)[1]) - Number(/black_end=([\d.]+)/.exec(log)[1]);
}

/** The mean colour of each of a row of equal patches. */
function patchesOf(path, count) {
  const filter = `scale=in_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,format=rgb24,scale=${count * 3}:1:flags=area`;
  const row = run('ffmpeg', `-i ${path} -frames:v 1 -vf ${filter} -f rawvideo -`);
  return Array.from({ length: count }, (_, patch) => [
    ...row.subarray(patch * 9 + 3, patch * 9 + 6),
  ]);
}

const AUTHOR = '-metadata author=Someone';
const FLASH =
  "-f lavfi -i color=black:size=96x64:rate=25:duration=2,drawbox=color=white:t=fill:enable='gte(t,1)'";
const BEEP = "-f lavfi -i aevalsrc='gte(t,1)*sin(3000*t)':sample_rate=48000:duration=2";

describe.skipIf(!hasProgram('ffmpeg'))('conversion', () => {
  test.each([
    ['HEVC and AAC', 'mov', `${HEVC} -c:a aac`],
    ['H.264 and PCM', 'mov', '-c:v libx264 -c:a pcm_s16be'],
    ['fragmented HEVC and Opus', 'mp4', `${HEVC} -c:a libopus -movflags frag_keyframe+delay_moov`],
    ['ProRes and PCM', 'mov', '-c:v prores -c:a pcm_s24le'],
    ['VP9 and Opus with no stated length', 'webm', '-c:v libvpx-vp9 -deadline realtime -live 1'],
    ['H.264 and AAC', 'mkv', '-c:v libx264 -c:a aac'],
    ['H.264 in 4:4:4', 'mkv', '-c:v libx264 -pix_fmt yuv444p -c:a aac'],
    ['MPEG-2 and AC-3', 'vob', '-c:v mpeg2video -c:a ac3'],
    ['Motion JPEG and PCM', 'avi', '-c:v mjpeg -c:a pcm_s16le'],
    ['interlaced H.264 and AC-3', 'm2ts', '-c:v libx264 -flags +ildct -c:a ac3'],
    ['interlaced MPEG-2 and MP2', 'ts', '-c:v mpeg2video -flags +ildct+ilme -c:a mp2'],
  ])('%s in %s keep every frame, in sync', async (_, ext, codecs) => {
    const original = make(ext, `${FLASH} ${BEEP} ${codecs}`);
    const { path, file } = await expectConverted(original);
    expect(streamsOf(path).map((stream) => stream.codec_name)).toEqual(['h264', 'aac']);
    expect(file).toMatchObject({ width: 96, height: 64 });
    expect(frameTimes(path)).toHaveLength(50);
    expect(Math.abs(lagOf(path) - lagOf(save(original, ext)))).toBeLessThan(0.003);
  });

  test.each([
    ['v', 'mov', '-c:v libx264 -c:a pcm_s16le'],
    ['v', 'mkv', '-c:v libx264 -c:a flac'],
    ['a', 'mp4', `${HEVC} -c:a aac`],
  ])('the track %s of %s is copied where the other needs converting', async (kind, ext, codecs) => {
    const original = make(ext, `${PICTURE} ${SOUND} ${codecs}`);
    const hashes = frameHashes((await expectConverted(original)).path, kind);
    expect(hashes.length).toBeGreaterThan(9);
    expect(hashes).toEqual(frameHashes(save(original), kind));
  });

  test('frames that a trim hid do not come back', async () => {
    const trimmed = make(
      'mov',
      `${PICTURE} ${SOUND} -c:v libx264 -c:a pcm_s16le -movie_timescale 1000`,
    );
    trimmed.writeUInt32BE(500, trimmed.indexOf('elst') + 12);
    expect(frameTimes((await expectConverted(trimmed)).path)).toHaveLength(5);
  });

  test('two sound tracks are mixed, each at its own time', async () => {
    const beep = `-itsoffset 1 -f lavfi -i sine=duration=1`;
    const tracks = `${FLASH} -f lavfi -i anullsrc=d=2 ${beep} -map 0 -map 1 -map 2 -c:a pcm_s16le`;
    const original = make('mov', `${tracks} -disposition:a default`);
    // ffmpeg makes all sound tracks alternatives.
    original.writeUInt16BE(0, original.lastIndexOf('tkhd') + 38);
    const { path } = await expectConverted(original);
    expect(streamsOf(path).map((stream) => stream.codec_name)).toEqual(['h264', 'aac']);
    expect(Math.abs(lagOf(path))).toBeLessThan(0.01);
  });

  test('what is transparent in an animated AVIF becomes white', async () => {
    const colours = '-f lavfi -i color=magenta:size=64x64:rate=5:duration=0.4';
    const alpha =
      '-f lavfi -i color=black:size=64x64:rate=5:duration=0.4,drawbox=w=32:color=white:t=fill,format=gray';
    const original = make('avif', `${colours} ${alpha} -map 0 -map 1 -c:v libaom-av1 -cpu-used 8`);
    const [shown, erased] = patchesOf((await expectConverted(original)).path, 2);
    expect([shown[1] < 20, erased[1] > 235]).toEqual([true, true]);
  });

  test.each([
    ['wma', '-c:a wmav2'],
    ['aac', '-c:a aac'],
    ['mp4', '-c:a ac3'],
  ])('sound in %s (%s) becomes M4A', async (ext, codec) => {
    const { file, content } = await expectConverted(make(ext, `${SOUND} ${AUTHOR} ${codec}`));
    expect(file).toMatchObject({ kind: 'audio', ext: 'm4a', durationSecs: expect.closeTo(1, 0) });
    expect(content.includes('Someone')).toBe(false);
  });

  test.each([
    ['aiff', '-c:a pcm_s24be'],
    ['caf', '-c:a alac'],
  ])('sound in %s (%s) becomes FLAC, with the same samples', async (ext, codec) => {
    const original = make(ext, `${SOUND} ${AUTHOR} ${codec}`);
    const { path, file, content, found } = await expectConverted(original);
    expect([file.ext, content.includes('Someone')]).toEqual(['flac', false]);
    expect(found).toContainEqual({ kind: 'author', value: 'Someone' });
    const samplesOf = (input) => run('ffmpeg', `-i ${input} -c pcm_f64le -f md5 -`).toString();
    expect(samplesOf(path)).toBe(samplesOf(save(original, ext)));
  });

  test('AMR keeps its length through pauses, which ffmpeg cannot decode', async () => {
    const [speech, pause] = [Buffer.alloc(32).fill(0x3c, 0, 1), Buffer.of(0x7c)];
    const frames = [speech, pause, speech].flatMap((frame, at) =>
      Array(at === 1 ? 80 : 10).fill(frame),
    );
    const { file } = await expectConverted(Buffer.concat([Buffer.from('#!AMR\n'), ...frames]));
    expect(file).toMatchObject({ ext: 'm4a', durationSecs: expect.closeTo(2, 0) });
  });

  test('frames at uneven times keep them', async () => {
    const uneven = make(
      'mp4',
      `${PICTURE} -vf settb=1/600,setpts=N*N*7+N*3 -fps_mode passthrough -enc_time_base 1:600 ${HEVC}`,
    );
    const times = frameTimes(save(uneven));
    expect(times.length).toBeGreaterThan(8);
    expect(frameTimes((await expectConverted(uneven)).path)).toEqual(
      times.map((time) => expect.closeTo(time, 3)),
    );
  });

  test.each([
    ['4096x2160', 'mp4', '-c:v libx264 -preset ultrafast', 3840, 2024],
    ['2400x2400', 'mkv', '-c:v libx264 -preset ultrafast', 2160, 2160],
    ['97x65', 'webm', '-c:v libvpx-vp9', 96, 64],
  ])('%s in %s fits the policy', async (size, ext, codec, width, height) => {
    const original = make(
      ext,
      `-f lavfi -i color=teal:size=${size},format=yuv444p -frames:v 1 -pix_fmt yuv420p ${codec}`,
    );
    expect(streamsOf((await expectConverted(original)).path)[0]).toMatchObject({ width, height });
  });

  test('a turned video comes out upright', async () => {
    const flat = make(
      'mp4',
      `-f lavfi -i color=red:size=96x64,drawbox=h=32:color=blue:t=fill -frames:v 2 ${HEVC}`,
    );
    flat.write(
      '0000000000010000 00000000 ffff000000000000'.replaceAll(' ', ''),
      flat.indexOf('tkhd') + 44,
      'hex',
    );
    const { path, file } = await expectConverted(flat);
    expect(file).toMatchObject({ width: 64, height: 96 });
    const [left, right] = patchesOf(path, 2);
    expect([left[0] > 200, right[2] > 200]).toEqual([true, true]);
  });

  // zscale makes the HDR from known colours, so it is an independent reading of BT.2100.
  test.each(['smpte2084', 'arib-std-b67'])('%s is tone-mapped', async (transfer) => {
    const colours = [
      [150, 90, 60],
      [60, 140, 80],
      [70, 90, 170],
      [110, 110, 110],
      [255, 255, 255],
    ];
    const row = save(Buffer.from(colours.flat()));
    const toHdr = `zscale=tin=bt709:pin=bt709:t=${transfer}:p=bt2020:m=bt2020nc:r=tv:npl=203:agamma=0`;
    const hdr = make(
      'mp4',
      `-f rawvideo -pixel_format rgb24 -video_size 5x1 -i ${row} -vf scale=240:48:flags=neighbor,format=gbrp,${toHdr},format=yuv420p10le ${HEVC}:lossless=1`,
    );
    const { path } = await expectConverted(hdr);
    expect(streamsOf(path)[0]).toMatchObject({
      pix_fmt: 'yuv420p',
      color_transfer: 'bt709',
      color_primaries: 'bt709',
      color_space: 'bt709',
    });
    // Below the knee nothing changes, and white leaves room for highlights.
    const expected = [...colours.slice(0, -1), [226, 226, 226]].flat();
    const errors = patchesOf(path, 5)
      .flat()
      .map((value, at) => value - expected[at]);
    expect(Math.max(...errors.map(Math.abs)), errors.join()).toBeLessThan(8);
  });

  test.each([
    ['webm', `${SOUND} -c:a libopus`, 'unsupported_audio', 'audio'],
    ['mkv', `${PICTURE} -c:v ffv1`, 'unsupported_codec', 'ffv1'],
    ['mov', `${PICTURE} -c:v qtrle`, 'unsupported_codec', 'QuickTime Animation'],
    [
      'webm',
      '-f lavfi -i color=size=16x16:rate=0.1:duration=700 -c:v libvpx',
      'video_too_long',
      '700 s',
    ],
    [
      'webm',
      '-f lavfi -i color=size=16x16:rate=0.1:duration=700 -c:v libvpx -live 1',
      'video_too_long',
      '600 s',
    ],
  ])('%s from %s is refused before converting', async (ext, options, code, words) => {
    let hasStarted = false;
    const { refusal } = await convert(make(ext, options), {
      policy: 'buzz',
      onProgress: () => (hasStarted = true),
    });
    expect(refusal).toEqual({ code, message: expect.stringContaining(words) });
    expect(hasStarted).toBe(false);
  });

  test('a result over the size limit is refused, not cut short', async () => {
    const small = make(
      'webm',
      '-f lavfi -i testsrc2=size=320x240:duration=2 -c:v libvpx-vp9 -deadline realtime -crf 63 -b:v 0',
    );
    const { refusal } = await convert(small, { maxBytes: { video: small.length } });
    expect(refusal.code).toBe('file_too_large');
  });

  test('frames that do not decode are refused', async () => {
    const original = make('mp4', `${PICTURE} ${HEVC}`);
    original.fill(0x55, original.indexOf('mdat') + 4, original.lastIndexOf('moov') - 4);
    expect((await convert(original)).refusal.code).toBe('malformed_file');
  });
});
