import { hasProgram, hasSharedFolder, sharedPath } from '@buzz/test-support';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { convert, expectConverted, run, streamsOf } from '../../test/videos.ts';

const original = (name) => readFileSync(sharedPath('faults', name));
const resultOf = async (name, options) => (await expectConverted(original(name), options)).path;

const soundLog = (path, filter, ...before) =>
  spawnSync('ffmpeg', [
    ...before,
    '-i',
    path,
    '-map',
    '0:a:0',
    '-af',
    filter,
    '-f',
    'null',
    '-',
  ]).stderr.toString();

/** In dB, of all the sound that is stored. */
function loudnessAt(path, hertz) {
  const filter = `${`bandpass=${hertz}:h:20,`.repeat(2)}volumedetect`;
  return Number(/mean_volume: (\S+)/.exec(soundLog(path, filter, '-ignore_editlist', '1'))[1]);
}

const storedFrames = (path) =>
  Number(
    run(
      'ffprobe',
      '-ignore_editlist 1 -select_streams v -count_frames -show_entries stream=nb_read_frames -of csv=p=0',
      path,
    ),
  );

const codecsOf = (path) => streamsOf(path).map(({ codec_name: codec }) => codec);

describe.skipIf(!hasSharedFolder || !hasProgram('ffmpeg'))('the shared faults', () => {
  test('AMR with five frames to a sample plays unbroken', async () => {
    const log = soundLog(
      await resultOf('amr-grouped.3gp'),
      'atrim=0:2.95,silencedetect=n=-30dB:d=0.04',
    );
    expect(log).toContain('time=00:00:02.9');
    expect(log).not.toContain('silence_start');
  });

  test.each([
    ['two-sounds-silent.mov', [1000]],
    ['two-sounds-tone.mp4', [300, 1000]],
    ['two-sounds-and-one-off.mov', [300, 1000]],
  ])('%s gets one track with all that is switched on', async (name, heard) => {
    const path = await resultOf(name);
    expect(codecsOf(path)).toEqual(['h264', 'aac']);
    for (const hertz of heard) expect(loudnessAt(path, hertz)).toBeGreaterThan(-40);
    expect(loudnessAt(path, 2000)).toBeLessThan(-50);
  });

  test.each([
    ['trimmed-start.mp4', 60, {}],
    ['trimmed-end.mov', 37, { ffmpeg: false }],
  ])('%s loses what was cut', async (name, shown, options) => {
    const path = await resultOf(name, options);
    expect(storedFrames(path)).toBeGreaterThanOrEqual(shown);
    expect(storedFrames(path)).toBeLessThanOrEqual(shown + 6);
    expect(loudnessAt(path, 2000)).toBeLessThan(-50);
  });

  test('without a codec, a cut that copying cannot undo is stopped and measured', async () => {
    const { refusal } = await convert(original('trimmed-start.mp4'), { ffmpeg: false });
    expect(refusal.message).toMatch(/holds \d\.\d\d s of picture that was cut/);
  });

  test('sound that is switched off goes', async () => {
    expect(codecsOf(await resultOf('sound-off.mp4', { ffmpeg: false }))).toEqual(['h264']);
  });

  test.each(['h264-444.mp4', 'h264-422-10bit.mov'])('%s becomes 8-bit 4:2:0', async (name) => {
    expect(streamsOf(await resultOf(name))[0]).toMatchObject({
      codec_name: 'h264',
      pix_fmt: 'yuv420p',
    });
  });

  test('every frame of HDR with a late edit is there, and tone-mapped', async () => {
    const path = await resultOf('hdr-late-edit.mp4');
    const pixels = run(
      'ffmpeg',
      `-i ${path} -fps_mode passthrough -vf scale=1:1 -pix_fmt rgb24 -f rawvideo -`,
    );
    expect(pixels.length / 3).toBe(27);
    expect(Math.max(...pixels.map((value, at) => Math.abs(value - pixels[at % 3])))).toBeLessThan(
      3,
    );
  });

  test('an animated AVIF becomes a video', async () => {
    const { path, file } = await expectConverted(original('other-animated.avif'));
    expect([storedFrames(path), file.durationSecs]).toEqual([10, expect.closeTo(1, 2)]);
  });

  test.each(['wmv', 'mpg', 'flv', 'ogv'])('%s becomes MP4', async (ext) => {
    const { path, file } = await expectConverted(original(`other-clip.${ext}`));
    expect(codecsOf(path)).toEqual(['h264', 'aac']);
    expect(file).toMatchObject({ width: 160, height: 120, durationSecs: expect.closeTo(1, 1) });
    expect(loudnessAt(path, 500)).toBeGreaterThan(-40);
  });
});
