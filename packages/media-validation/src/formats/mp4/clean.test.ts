import { fixture, hasSharedFolder, sharedManifest, sharedPath } from '@buzz/test-support';
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { box, editBoxes, replaceBox } from '../../../test/boxes.ts';
import { bytes, overwrite, u32, zeros } from '../../../test/files.ts';
import { expectDamageHandled } from '../../../test/mutations.ts';
import { bytesOf, clean, expectCleaned } from '../../../test/videos.ts';

const { content: video } = await expectCleaned(fixture('video.mp4'));
const BUZZ = { policy: 'buzz' };
const PLACE = '+48.8577+002.2950/';

const after = (type, ...added) =>
  replaceBox(video, type, (payload) => bytes(box(type, payload), ...added));
const patched = (type, at, ...parts) =>
  replaceBox(video, type, (payload) => box(type, overwrite(payload, at, ...parts)));
const renamed = (type, name) => replaceBox(video, type, (payload) => box(name, payload));
const udta = (...tags) => after('mvhd', box('udta', ...tags));
const keyed = (name) =>
  after(
    'mvhd',
    box(
      'meta',
      box('hdlr', zeros(8), 'mdta', zeros(13)),
      box('keys', u32(0, 1), box('mdta', name)),
      box('ilst', box(u32(1), box('data', u32(1, 0), 'value'))),
    ),
  );
const compactSizes = (payload) =>
  box(
    'stz2',
    u32(0, 16),
    payload.subarray(8, 12),
    payload.subarray(12).filter((_, at) => at % 4 > 1),
  );
const wideOffsets = editBoxes(video, (type, payload) =>
  type === 'stco'
    ? box(
        'co64',
        payload.subarray(0, 8),
        [...payload.subarray(8)].flatMap((byte, at) => (at % 4 ? [byte] : [0, 0, 0, 0, byte])),
      )
    : undefined,
);
const soundEntry = (version, ...fields) =>
  replaceBox(video, 'mp4a', (payload) =>
    box(
      'mp4a',
      overwrite(payload.subarray(0, 28), 8, [0, version]),
      ...fields,
      box('wave', box('frma', 'mp4a'), box('mp4a', zeros(4)), payload.subarray(28), box(zeros(4))),
      box('chan', zeros(16)),
    ),
  );
const float64 = (value) => Buffer.from(Float64Array.of(value).buffer).reverse();
const soundFields = video.subarray(video.indexOf('mp4a') + 4);

test.each([
  ['a place in udta', udta(box('\xa9xyz', u32(0x1215c7), PLACE)), ['location']],
  ['a 3GPP place', udta(box('loci', zeros(6), 'Paris')), ['location']],
  ['an Apple place', keyed('com.apple.quicktime.location.ISO6709'), ['location']],
  ['an Apple model', keyed('com.apple.quicktime.model'), ['camera']],
  ['an unknown key', keyed('com.example.mood'), ['other']],
  [
    "GoPro's tags",
    udta(box('FIRM', 'HD9'), box('CAME', 'abc'), box('GPMF', 'DEVC')),
    ['serial_number', 'camera', 'software'],
  ],
  [
    'iTunes tags',
    udta(box('meta', zeros(4), box('ilst', box('covr', 'x'), box('\xa9nam', 'x')))),
    ['text', 'cover_art'],
  ],
  ['a udta that is not boxes', udta(`junk ${PLACE}`), ['location']],
  [
    'XMP',
    bytes(video, box('uuid', zeros(16), '<exif:GPSLatitude/><dc:creator/>')),
    ['location', 'author'],
  ],
  [
    "Samsung's trailer",
    bytes(video, u32(0x10a, 0xe000000), 'Image_UTC_Data1600000000000SEFHSEFT'),
    ['time'],
  ],
  ['a few bytes after the end', bytes(video, 'abc'), ['other']],
  ['a second moov', bytes(video, box('moov', PLACE)), ['location']],
  ['times', patched('tkhd', 4, u32(1)), ['time']],
  ['a language', patched('mdhd', 20, [0x15, 0xc7]), ['other']],
  ['a compressor name', patched('avc1', 42, '\x05Canon'), ['software']],
  ['a colour profile', after('avcC', box('colr', 'prof', 'profile')), ['colour_profile']],
  [
    'junk that ends a sample entry',
    replaceBox(video, 'avc1', (p) => box('avc1', p, 'junk at the end')),
    ['other'],
  ],
  [
    'SEI among the parameter sets',
    replaceBox(video, 'avcC', (p) =>
      box('avcC', p.subarray(0, 5), [0xe2, 0, 7, 6, 5], 'x264 ', p.subarray(6)),
    ),
    ['software'],
  ],
  [
    'a broken extra track',
    replaceBox(video, 'mvhd', (p) => bytes(box('mvhd', p), box('trak', box('tkhd')))),
    ['extra_tracks'],
  ],
  ['blank padding', bytes(after('mvhd', box('free', zeros(9))), zeros(99)), []],
  ['no ftyp', replaceBox(video, 'ftyp', () => box('wide')), []],
  ['compact sizes', replaceBox(video, 'stsz', compactSizes), []],
  ['64-bit offsets', wideOffsets, []],
  ["QuickTime's sound description 1", soundEntry(1, u32(1024, 1, 2, 2)), []],
  [
    "QuickTime's sound description 2",
    soundEntry(
      2,
      u32(72),
      float64(soundFields.readUInt16BE(24)),
      u32(soundFields.readUInt16BE(16), 0, 0, 0, 0, 1024),
    ),
    [],
  ],
  [
    'an entry that nothing uses',
    replaceBox(video, 'stsd', (p) => box('stsd', u32(0, 2), p.subarray(8), p.subarray(8))),
    [],
  ],
  ['times for too few samples', patched('stts', 8, u32(3)), []],
])('with %s, it comes out as without', async (_, file, removed) => {
  const result = await expectCleaned(file);
  expect(result.removed).toEqual(removed);
  expect(result.content.equals(video)).toBe(true);
});

const TURNED = u32(0, 0x10000, 0, 0xffff0000, 0);
const SLOW_MOTION = box(
  'elst',
  u32(0, 3, 100, -1, 0x10000, 500, 1024, 0x10000, 2000, 7168, 0x4000),
);

test.each([
  [
    'a mirrored matrix',
    u32(0xffff0000, 0, 0, 0, 0x10000, 0, 160 << 16),
    (part) => patched('tkhd', 40, part),
  ],
  [
    'edits with a gap and slow motion',
    SLOW_MOTION,
    (part) => replaceBox(video, 'elst', () => part),
  ],
  ["QuickTime's colours", box('colr', 'nclc', [0, 12, 0, 1, 0, 6]), (part) => after('avcC', part)],
  ['a clean aperture', box('clap', u32(158, 1, 88, 1, 0, 1, 0, 1)), (part) => after('avcC', part)],
])('%s stays', async (_, part, add) => {
  expect(video.includes(part)).toBe(false);
  expect((await expectCleaned(add(part))).content.includes(part)).toBe(true);
});

test("the movie's rotation moves to its track", async () => {
  const { content, file } = await expectCleaned(patched('mvhd', 36, TURNED));
  expect(content.equals(patched('tkhd', 40, TURNED))).toBe(true);
  expect(file).toMatchObject({ width: 90, height: 160 });
});

/** The sound in another codec, and after it the AAC, switched off. */
const withSecondSound = (codec, alternateGroup) =>
  editBoxes(video, (type, payload) => {
    if (type !== 'trak' || !payload.includes('soun')) return undefined;
    payload.writeUInt16BE(alternateGroup, 42);
    return bytes(
      box('trak', overwrite(payload, payload.indexOf('mp4a'), codec)),
      box('trak', overwrite(payload, 11, [2])),
    );
  });

test.each([
  ['that is no alternative to it', withSecondSound('ec-3', 0), 'E-AC-3'],
  ['beside one that needs no twin', withSecondSound('sowt', 1), 'PCM'],
])('a switched-off sound %s does not replace the one that plays', async (_, file, codec) => {
  expect((await clean(file)).job.movie.sounds).toEqual([{ codec, action: 'encode' }]);
});

test('a sound that is switched off goes', async () => {
  const muted = editBoxes(video, (type, payload) =>
    type === 'trak' && payload.includes('soun')
      ? box(type, overwrite(payload, 11, [2]))
      : undefined,
  );
  const { content, text, removed } = await expectCleaned(muted);
  expect(removed).toEqual(['extra_tracks']);
  expect(text).not.toContain('soun');
  expect(content.includes(video.subarray(-40))).toBe(false);
});

test.each([
  [udta(box('\xa9xyz', u32(0x1215c7), PLACE)), 'location', '48.8577, 2.295'],
  [udta(box('\xa9xyz', u32(0x1015c7), '+51.5932-0.2431/')), 'location', '51.5932, -0.2431'],
  [
    udta(box('loci', zeros(6), 'Paris', [0, 0], u32(0x24000, 0x30c000, 0))),
    'location',
    '48.7500, 2.2500',
  ],
  [udta(box('auth', zeros(6), Buffer.from('Zoë\0'))), 'author', 'Zoë'],
  [keyed('com.apple.quicktime.model'), 'camera', 'value'],
  [bytes(video, box('uuid', zeros(16), '<Device serialNo="4294"/>')), 'serial_number', '4294'],
  [patched('mvhd', 4, u32(2082844800 + 1_700_000_000)), 'time', '2023-11-14T22:13:20Z'],
])('value %# is reported', async (file, kind, value) => {
  expect((await clean(file)).found).toEqual([{ kind, value }]);
});

test('of spatial sound and its AAC twin, the twin stays and plays', async () => {
  const { content, removed } = await expectCleaned(withSecondSound('apac', 1));
  expect(removed).toEqual(['extra_tracks']);
  expect(content.equals(video)).toBe(true);
});

test.each([
  [fixture('refused/hevc.mp4'), 'The video is HEVC (H.265)', { picture: { action: 'encode' } }],
  [
    fixture('refused/mp3-sound.mp4'),
    'The sound is MP3',
    { picture: { action: 'copy' }, sounds: [{ action: 'encode' }] },
  ],
  [
    renamed('mp4a', 'sowt'),
    'The sound is PCM',
    { picture: { action: 'copy' }, sounds: [{ action: 'encode' }] },
  ],
  [
    patched('avc1', 24, u32(4096 * 65536 + 2160)),
    '4096x2160',
    { picture: { action: 'encode' }, sounds: [{ action: 'copy' }] },
  ],
])('case %# needs a codec', async (file, words, job) => {
  const result = await clean(file, BUZZ);
  expect(result).toMatchObject({ status: 'needs_codec', job: { movie: job } });
  expect(result.refusal.message).toContain(words);
  expect(result.refusal.needs).toBe('ffmpeg');
});

const withoutEdits = replaceBox(video, 'edts', () => box('free'));
const longVideo = replaceBox(withoutEdits, 'stts', (p) =>
  box('stts', overwrite(p, 12, u32(60 * 12288))),
);
const inAv1 = (file) => replaceBox(file, 'avc1', (payload) => box('av01', payload));
const wrongSizes = replaceBox(video, 'stsz', (p) => box('stsz', u32(0, 1200), p.subarray(8, 12)));

test.each([
  ['sound alone', fixture('refused/sound-only.mp4'), 'unsupported_audio', 'audio'],
  ['encryption', renamed('avc1', 'encv'), 'unsupported_codec', 'encrypted'],
  [
    'data in another file',
    replaceBox(video, 'url ', () => box('url ', zeros(4), 'other.mp4\0')),
    'unexpected_structure',
    'another file',
  ],
  ['too long a video', longVideo, 'video_too_long', '1440 s'],
  ['too long an AV1 video', inAv1(longVideo), 'video_too_long', '1440 s'],
  [
    'AV1 with slow-motion edits',
    inAv1(replaceBox(video, 'elst', () => SLOW_MOTION)),
    'unsupported_codec',
    'speed',
  ],
  ['a file cut short', video.subarray(0, -100), 'truncated_file', 'mdat'],
  [
    'a recording without its moov',
    bytes(box('ftyp', 'isom'), box('mdat', 'data')),
    'malformed_file',
    'no moov',
  ],
  ['a sample in the header', patched('stco', 8, u32(0)), 'malformed_file', 'outside'],
  ['a wrong sample size', wrongSizes, 'malformed_file', 'overlap'],
  [
    'a claim of 20 million samples',
    replaceBox(video, 'stsz', () => box('stsz', u32(0, 1, 20_000_000))),
    'too_complex',
    'samples',
  ],
])('%s is refused', async (_, file, code, words) => {
  expect(await clean(file, BUZZ)).toMatchObject({
    status: 'refused',
    refusal: { code, message: expect.stringContaining(words) },
  });
});

test('the size limit holds', async () => {
  expect((await clean(video, { maxBytes: { video: 100 } })).refusal.code).toBe('file_too_large');
});

test('any range of the result is that range of the whole', async () => {
  const { content } = await clean(fixture('refused/two-sounds.mp4'));
  const whole = await bytesOf(content);
  const place = fc.nat(whole.length + 9);
  await fc.assert(
    fc.asyncProperty(place, place, async (offset, length) => {
      const part = await content.read(offset, length);
      expect(whole.subarray(offset, offset + length).equals(part)).toBe(true);
    }),
  );
});

test.each(['video.mp4', 'refused/video.mov', 'refused/two-sounds.mp4'])(
  '%s, damaged, is refused with a reason or cleaned',
  async (name) => {
    await expectDamageHandled(fixture(name), 100);
  },
);

describe.skipIf(!hasSharedFolder)('hiding places', () => {
  const rows = hasSharedFolder
    ? sharedManifest('hiding-places').filter(({ file }) => file.endsWith('.mp4'))
    : [];
  const read = (file) => readFileSync(sharedPath('hiding-places', file));

  test.each(rows)('$file comes out as the control does', async ({ file }) => {
    const [{ content, text }, control] = [
      await expectCleaned(read(file)),
      await expectCleaned(read('control.mp4')),
    ];
    expect(text).not.toContain('LEAK');
    expect(content.equals(control.content)).toBe(true);
  });
});
