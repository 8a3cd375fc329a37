import { fixture, hasProgram } from '@buzz/test-support';
import { describe, expect, test } from 'vitest';
import { box, replaceBox } from '../../../test/boxes.ts';
import { bytes, outcome, overwrite, u32, zeros } from '../../../test/files.ts';
import { clean, expectCleaned, make, samplesOf } from '../../../test/videos.ts';

const { content: sound } = await expectCleaned(fixture('refused/sound-only.mp4'));

const freeForm = (name, value) =>
  box(
    '----',
    box('mean', zeros(4), 'com.apple.iTunes'),
    box('name', zeros(4), name),
    box('data', u32(1, 0), value),
  );
const GAPLESS = freeForm(
  'iTunSMPB',
  ' 00000000 00000840 000001C0 0000000000002600 00000000 5EC4E7',
);

/** As Apple's encoders write it: with tags, and without edits. */
const tagged = (file, ...tags) =>
  replaceBox(
    replaceBox(file, 'edts', () => box('free')),
    'trak',
    (payload) => {
      const handler = box('hdlr', zeros(8), 'mdirappl', zeros(9));
      return bytes(
        box('trak', payload),
        box('udta', box('meta', zeros(4), handler, box('ilst', ...tags))),
      );
    },
  );

test('a sample entry that no sample uses does not call for a codec', async () => {
  const file = replaceBox(sound, 'stsd', (payload) => box('stsd', payload, box('ac-3', zeros(28))));
  expect((await expectCleaned(file)).file.kind).toBe('audio');
});

test('sound alone is audio, under any brand, and with its own size limit', async () => {
  const asVideo = overwrite(sound, 8, 'mp42');
  for (const file of [sound, asVideo]) {
    expect((await expectCleaned(file)).file).toMatchObject({
      kind: 'audio',
      mimeType: 'audio/mp4',
      ext: 'm4a',
    });
    expect(await outcome(file, { maxBytes: { audio: 100 } })).toBe('file_too_large');
    expect(await outcome(file, { policy: 'buzz' })).toBe('unsupported_audio');
    expect((await clean(file, { policy: 'buzz' })).refusal.code).toBe('unsupported_audio');
  }
});

test('of the tags, only the three gapless numbers stay', async () => {
  const original = tagged(sound, freeForm('voice-memo-uuid', 'B3A7'), GAPLESS, box('covr', 'art'));
  expect(await outcome(original)).toBe('metadata_forbidden MP4 box udta');
  const { text, removed } = await expectCleaned(original);
  expect(removed).toEqual(['cover_art', 'other']);
  expect(text).toContain(' 00000840 000001C0 0000000000002600 ');
  expect(text).not.toMatch(/B3A7|5EC4E7|covr/);
});

test('no byte of the gapless tag can hold anything else', async () => {
  const { content, text } = await expectCleaned(tagged(sound, GAPLESS));
  const [start, end] = [text.indexOf('udta') + 4, text.indexOf('mdat') - 4];
  expect(end - start).toBeGreaterThan(200);
  for (let at = start; at < end; at += 1)
    expect(await outcome(overwrite(content, at, [content[at] ^ 0x80])), `byte ${at}`).not.toBe(
      'ok',
    );
});

describe.skipIf(!hasProgram('ffmpeg'))('as ffmpeg decodes it', () => {
  const NOISE = '-f lavfi -i anoisesrc=duration=0.5:seed=1 -metadata artist=Someone';
  const signedByFaac = (file) => overwrite(file, file.indexOf('Lavc'), 'libfaac 1.28\0');

  test.each([
    ['AAC', () => make('m4a', NOISE)],
    ['AAC with a gapless tag', () => tagged(make('m4a', `${NOISE} -movflags faststart`), GAPLESS)],
    ['AAC that FAAC has signed', () => signedByFaac(make('m4a', `${NOISE} -use_editlist 0`))],
    ['AAC at 8 kHz in 3GP', () => make('3gp', `${NOISE} -c:a aac -ar 8000`)],
    [
      "Safari's fragments",
      () => make('mp4', `${NOISE} -movflags empty_moov -frag_duration 100000`),
    ],
    ["Chrome's Opus", () => make('mp4', `${NOISE} -c:a libopus -movflags empty_moov+delay_moov`)],
    ['Apple Lossless in MOV', () => make('mov', `${NOISE} -c:a alac -ar 96000 -sample_fmt s32p`)],
  ])('%s keeps exactly its samples', async (_, makeOriginal) => {
    const original = makeOriginal();
    const { content, text, file } = await expectCleaned(original);
    expect(file.kind).toBe('audio');
    expect(file.durationSecs).toBeCloseTo(0.55, 0);
    expect(text).not.toMatch(/Someone|Lav[cf]|1\.28/);
    expect(samplesOf(content)).toBe(samplesOf(original));
  });
});
