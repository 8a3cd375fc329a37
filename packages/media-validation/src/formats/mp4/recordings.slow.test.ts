import { hasProgram } from '@buzz/test-support';

import { describe, expect, test } from 'vitest';
import { box, editBoxes } from '../../../test/boxes.ts';
import { bytes, overwrite, u32 } from '../../../test/files.ts';
import { expectDamageHandled } from '../../../test/mutations.ts';
import {
  bytesOf,
  clean,
  expectCleaned,
  framesOf,
  make,
  PICTURE,
  run,
  save,
  SOUND,
} from '../../../test/videos.ts';

const BOTH = `${PICTURE} ${SOUND} -g 12`;
const fragmented = (flags, more = '') => make('mp4', `${BOTH}${more} -movflags ${flags}`);

/** The time of each packet, counted from the first picture, and the hash of each decoded frame. */
function playbackOf(file) {
  const path = save(file);
  const { packets } = JSON.parse(
    run('ffprobe', '-show_entries packet=codec_type,pts_time,flags -of json', path).toString(),
  );
  const start = Number(packets.find((packet) => packet.codec_type === 'video').pts_time);
  const of = (type) => packets.filter((packet) => packet.codec_type === type);
  const lines = run('ffmpeg', `-i ${path} -fps_mode passthrough -f framecrc -`).toString();
  const hashes = (stream) =>
    [...lines.matchAll(new RegExp(`^${stream},.*?(0x\\w+)`, 'gm'))].map(([, hash]) => hash);
  return {
    times: [...of('video'), ...of('audio').filter((packet) => packet.pts_time > -0.1)].map(
      (packet) => packet.pts_time - start,
    ),
    keyFrames: of('video')
      .map(({ flags }) => flags[0])
      .join(''),
    picture: hashes(0),
    sound: hashes(1),
  };
}

async function expectSamePlayback(original) {
  const result = await expectCleaned(original);
  const before = playbackOf(original);
  expect(before.picture.length).toBeGreaterThan(0);
  expect(playbackOf(result.content)).toEqual({
    ...before,
    times: before.times.map((time) => expect.closeTo(time, 3)),
  });
  return result;
}

describe.skipIf(!hasProgram('ffmpeg'))('as ffmpeg plays it', () => {
  test('a default MP4 is the same, without the names of its encoders', async () => {
    const original = make('mp4', `${PICTURE} ${SOUND}`);
    expect(original.toString('latin1').match(/x264 - core|Lavf|Lavc/g).length).toBeGreaterThan(2);
    const { text, removed } = await expectSamePlayback(original);
    expect(text).not.toMatch(/x264|Lav[cf]/);
    expect(text).toContain('roll');
    expect(removed).toEqual(['software']);
  });

  test.each([
    ['a MOV', () => make('mov', BOTH)],
    ['a 3GP', () => make('3gp', `${BOTH} -c:v libx264 -c:a aac`)],
    ['a MOV with sound at 96 kHz', () => make('mov', `${BOTH} -ar 96000`)],
    ['sound that starts late', () => make('mp4', `${PICTURE} -itsoffset 0.5 ${SOUND}`)],
    [
      'a trimmed copy',
      () => make('mov', `-ss 0.6 -i ${save(make('mp4', `${BOTH} -aac_pns 0`))} -t 1 -c copy`),
    ],
    ['negative composition offsets', () => make('mp4', `${BOTH} -movflags negative_cts_offsets`)],
    [
      'a camera stream with timing messages',
      () =>
        make(
          'mp4',
          `${BOTH} -flags +ildct -b:v 900k -maxrate 900k -bufsize 200k -x264-params nal-hrd=cbr:aud=1:slices=2:cqm=jvt`,
        ),
    ],

    ['fragments without edits', () => fragmented('frag_keyframe+empty_moov+default_base_moof')],
    ['fragments after samples in moov', () => fragmented('frag_keyframe')],

    ['separate fragments with an index', () => fragmented('frag_keyframe+dash+separate_moof')],
    [
      'fragments with late sound',
      () => make('mp4', `${PICTURE} -itsoffset 0.5 ${SOUND} -movflags frag_keyframe+delay_moov`),
    ],
    [
      'a piece of a live stream',
      () =>
        fragmented(
          'frag_keyframe+empty_moov+frag_discont',
          ' -output_ts_offset 40000 -avoid_negative_ts disabled',
        ),
    ],
  ])('%s stays the same, and in sync', async (_, original) => {
    const { removed } = await expectSamePlayback(original());
    expect(removed).toEqual(['software']);
  });

  // From these fragments ffmpeg plays the encoder's priming, or skips sound, so a plain file is the measure.
  test.each([
    ['as OBS writes them', 'frag_keyframe+empty_moov+delay_moov'],
    ['of one frame each', 'frag_every_frame+delay_moov+omit_tfhd_offset'],
  ])('fragments %s play as the same recording does unfragmented', async (_, flags) => {
    const original = fragmented(flags);
    const { times } = playbackOf(original);
    expect(playbackOf((await expectCleaned(original)).content)).toEqual({
      ...playbackOf(make('mp4', BOTH)),
      times: times.map((time) => expect.closeTo(time, 3)),
    });
  });

  test.each([
    ['its end', [[1000, 0]], 25],
    ['its start, at a key frame', [[1040, 960]], 26],
    [
      'its middle',
      [
        [480, 0],
        [560, 1440],
      ],
      26,
    ],
  ])('what a trim cut from %s goes, by copying', async (_, edits, shown) => {
    const whole = make('mp4', `${BOTH} -sc_threshold 0 -movflags faststart`);
    const trimmed = editBoxes(whole, (type, payload) => {
      if (type !== 'trak') return undefined;
      const ticksPerMs = payload.readUInt32BE(payload.indexOf('mdhd') + 16) / 1000;
      const rows = edits.flatMap(([length, start]) => [
        length,
        1024 + Math.round(start * ticksPerMs),
        0x10000,
      ]);
      const at = payload.indexOf('edts') - 4;
      const list = box('edts', box('elst', u32(0, edits.length, ...rows)));
      return box(
        type,
        payload.subarray(0, at),
        list,
        payload.subarray(at + payload.readUInt32BE(at)),
      );
    });
    const { content, removed } = await expectCleaned(trimmed);
    expect(removed).toContain('hidden_content');
    expect(framesOf(content, 'v')).toEqual(framesOf(trimmed, 'v'));
    expect(framesOf(content, 'v')).toHaveLength(shown);
    const stored = (kind) => framesOf(content, kind, '-ignore_editlist 1 ').length;
    expect((stored('v') - shown) / 25).toBeLessThan(0.25);
    expect((stored('a') * 1024) / 44100 - shown / 25).toBeLessThan(0.25 * edits.length);
  });

  test('a 1206x2622 screen recording keeps its size', async () => {
    const original = make(
      'mov',
      '-f lavfi -i testsrc2=size=1206x2622 -frames:v 2 -preset ultrafast',
    );
    expect((await expectSamePlayback(original)).file).toMatchObject({ width: 1206, height: 2622 });
  });

  test("a browser's avc3 that changes size gets an entry for each size", async () => {
    const part = (size) => make('h264', `-f lavfi -i testsrc2=size=${size}:duration=0.4 -bf 0`);
    const stream = save(bytes(part('96x64'), part('120x90'), part('96x64')), 'h264');
    const original = make(
      'mp4',
      `-i ${stream} -c copy -tag:v avc3 -movflags frag_keyframe+empty_moov`,
    );
    const { content, text } = await expectSamePlayback(original);
    const sizes = [...text.matchAll(/avc1\0{6}/g)].map(
      ({ index }) => `${content.readUInt16BE(index + 28)}x${content.readUInt16BE(index + 30)}`,
    );
    expect(sizes).toEqual(['96x64', '120x90', '96x64']);
  });

  test('a recording that a crash cut short keeps its whole frames', async () => {
    const whole = fragmented('frag_keyframe+empty_moov', ' -an');
    const { picture } = playbackOf(
      (await expectCleaned(whole.subarray(0, whole.lastIndexOf('moof') - 5))).content,
    );
    expect(picture).toHaveLength(47);
  });

  test('damage between fragments is refused, so that none goes missing', async () => {
    const whole = fragmented('frag_keyframe+empty_moov');
    const second = whole.indexOf('moof', whole.indexOf('mdat'));
    expect((await clean(overwrite(whole, second - 4, u32(2 ** 30)))).status).toBe('refused');
  });

  test('damaged fragments are refused with a reason or cleaned', async () => {
    const original = fragmented('frag_keyframe+empty_moov+delay_moov');
    await expectDamageHandled(original, 200);
  });

  test('a MOV whose location lives in a timed-metadata track keeps none of that track', async () => {
    const cues = [0, 1].map(
      (at) =>
        `${at + 1}\n00:00:0${at},000 --> 00:00:0${at},900\n+48.857${at}+002.2950/ FIX-${at}\n`,
    );
    const withText = make(
      'mov',
      `${PICTURE} ${SOUND} -i ${save(cues.join('\n'), 'srt')} -c:s mov_text`,
    );
    // The subtitle track becomes what an iPhone writes.
    const [handler, entry] = [withText.lastIndexOf('mhlr') + 4, withText.lastIndexOf('stsd') + 16];
    const original = overwrite(
      overwrite(withText, handler, 'meta'),
      entry,
      'mebx',
      u32(0, 1),
      box('keys'),
    );
    expect(
      run('ffprobe', '-show_entries stream=codec_tag_string -of csv', save(original)).toString(),
    ).toContain('mebx');
    expect(original.includes('FIX-1')).toBe(true);

    const { content, removed } = await expectSamePlayback(original);
    expect(removed).toEqual(['location', 'software', 'extra_tracks']);
    expect(content.equals((await expectCleaned(make('mov', `${PICTURE} ${SOUND}`))).content)).toBe(
      true,
    );
  });

  test('cover art is no video track', async () => {
    const cover = `-i ${save(make('jpg', `${PICTURE} -frames:v 1`), 'jpg')}`;
    const withCover = make('mov', `${cover} ${PICTURE} -map 0 -map 1 -c:v:0 copy`);
    expect(await expectCleaned(withCover)).toMatchObject({
      file: { durationSecs: 2 },
      removed: ['software', 'cover_art'],
    });
    const song = make('mov', `${cover} ${SOUND} -c:v copy`);
    expect((await expectCleaned(song)).file.kind).toBe('audio');
  });

  test('of an old x264, whose 4:4:4 decoders tell by its string, only the build stays', async () => {
    const recent = make('mp4', `${PICTURE} -frames:v 1 -pix_fmt yuv444p`);
    const old = overwrite(recent, recent.indexOf('x264 - core'), 'x264 - core 148');
    const textOf = async (file) => (await bytesOf((await clean(file)).stripped)).toString('latin1');
    expect(await textOf(recent)).not.toContain('x264');
    expect(await textOf(old)).toContain('x264 - core 148\x80');
  });
});
