import { fixture } from '@buzz/test-support';
import { createFile, MP4BoxBuffer } from 'mp4box';
import { expect, test } from 'vitest';
import { validate } from '../../index.ts';
import { box, replaceBox } from '../../../test/boxes.ts';
import { bytes, expectOutcome, outcome, overwrite, u32, zeros } from '../../../test/files.ts';
import { toByteSource } from '../../byte-source.ts';
import { readTopLevel, readTree } from '../../containers/iso/reader.ts';
import { sampleChunks } from './tables.ts';
import { sampleTableOf } from './headers.ts';

const video = fixture('video.mp4');
const SAMPLES = 24;
const TICKS_PER_SECOND = 12288;

const after = (type, ...added) =>
  replaceBox(video, type, (payload) => bytes(box(type, payload), ...added));
const twice = (type) =>
  replaceBox(video, type, (payload) => bytes(box(type, payload), box(type, payload)));
const longer = (type) => replaceBox(video, type, (payload) => box(type, payload, 'hello'));
const patched = (type, at, ...parts) =>
  replaceBox(video, type, (payload) => box(type, overwrite(payload, at, ...parts)));
const sized = (width, height) => patched('avc1', 24, u32(width * 65536 + height));
const nested = (depth) => (depth === 0 ? [] : box('edts', nested(depth - 1)));
const many = (count) => Buffer.concat(Array(count).fill(box('free')));
const FLAGS = bytes(zeros(4), Buffer.alloc(SAMPLES, 0x10));

test.each([
  ['zero-filled padding', after('mvhd', box('free', zeros(9)), box('skip'), box('wide')), 'ok'],
  [
    'rendering boxes',
    after(
      'pasp',
      box('colr', 'nclx', zeros(7)),
      box('fiel', zeros(2)),
      box('chrm', zeros(2)),
      box('clap', zeros(32)),
    ),
    'ok',
  ],
  [
    'HDR light levels',
    after('pasp', box('clli', zeros(4)), box('mdcv', zeros(24)), box('amve', zeros(8))),
    'ok',
  ],
  ['sdtp', after('stss', box('sdtp', FLAGS)), 'ok'],
  ['sdtp renamed to free', after('stss', box('free', FLAGS)), 'ok'],
  ['an mdat that runs to the end', overwrite(video, video.indexOf('mdat') - 4, u32(0)), 'ok'],
  [
    'an mdat with a 64-bit size',
    overwrite(
      video,
      video.indexOf('mdat') - 12,
      u32(1),
      'mdat',
      u32(0, video.length - video.indexOf('mdat') + 12),
    ),
    'ok',
  ],
  ['an MP4 brand among the compatible ones', patched('ftyp', 0, 'XYZW'), 'ok'],
  [
    'no MP4 brand',
    replaceBox(video, 'ftyp', () => box('ftyp', 'XYZW', zeros(4))),
    'unsupported_container',
  ],
  [
    'two renamed sdtp',
    after('stss', box('free', FLAGS), box('free', FLAGS)),
    'unexpected_structure MP4 box free',
  ],
  [
    'a free box of another size',
    after('stss', box('free', FLAGS, '!')),
    'metadata_forbidden MP4 box free',
  ],
  ['that size outside stbl', after('mvhd', box('free', FLAGS)), 'metadata_forbidden MP4 box free'],
  [
    'data deep in top-level padding',
    bytes(video, box('skip', zeros(200_000), '!')),
    'metadata_forbidden MP4 box skip',
  ],
  ['a uuid box', bytes(video, box('uuid', zeros(16))), 'metadata_forbidden MP4 box uuid'],
  [
    'a uuid box in a sample entry',
    after('avcC', box('uuid', zeros(16))),
    'metadata_forbidden MP4 box uuid',
  ],
  [
    'a colour profile',
    after('avcC', box('colr', 'prof', zeros(7))),
    'metadata_forbidden MP4 box colr',
  ],
  ['a changed udta', patched('udta', 24, 'mdta'), 'metadata_forbidden MP4 box udta'],
  ['an outside data reference', patched('url ', 0, u32(0)), 'metadata_forbidden MP4 box url'],
  ['an unknown sample group', patched('sgpd', 4, 'leak'), 'metadata_forbidden MP4 box sgpd'],
  ['bytes after the sound descriptors', longer('esds'), 'metadata_forbidden MP4 box esds'],
  ['another NAL unit as a parameter set', patched('avcC', 8, [6]), 'malformed_file MP4 box avcC'],
  [
    'a known box in the wrong parent',
    after('mvhd', box('pasp', zeros(8))),
    'unexpected_structure MP4 box pasp',
  ],
  ['a known box at the top', bytes(video, box('sdtp', FLAGS)), 'unexpected_structure MP4 box sdtp'],
  [
    'both kinds of offset table',
    after('stco', box('co64', zeros(8))),
    'unexpected_structure MP4 box co64',
  ],
  ['a second mdat', bytes(video, box('mdat')), 'unexpected_structure MP4 box mdat'],
  ['a second video track', twice('trak'), 'metadata_forbidden MP4 box trak'],
  [
    'a sample entry that nothing uses',
    replaceBox(video, 'stsd', (p) => box('stsd', u32(0, 2), p.subarray(8), p.subarray(8))),
    'unexpected_structure MP4 box avc1',
  ],
  ['a trailer', bytes(video, 'hello'), 'truncated_file MP4 box o'],
  ['4K landscape', sized(3840, 2160), 'ok'],
  ['4K portrait', sized(2160, 3840), 'ok'],
  ['too long an edge', sized(3841, 100), 'too_many_pixels MP4 box avc1'],
  ['too wide a short edge', sized(2161, 2161), 'too_many_pixels MP4 box avc1'],
  [
    'a small entry whose parameter set gives 16000x16000',
    patched('avcC', 9, [66, 0, 30, 0xda, 0x00, 0x3e, 0x80, 0x07, 0xd1, 0x90]),
    'too_many_pixels MP4 box avc1',
  ],
  ['no duration', patched('mdhd', 16, u32(0)), 'malformed_file MP4 box mdhd'],
  ['no timescale', patched('mdhd', 12, u32(0)), 'malformed_file MP4 box mdhd'],
  ['a count that does not fit', patched('stsz', 8, u32(20_000_000)), 'malformed_file MP4 box stsz'],
  [
    '20 million samples of one size',
    replaceBox(video, 'stsz', () => box('stsz', u32(0, 1, 20_000_000))),
    'too_complex MP4 box stsz',
  ],
  ['times for other samples', patched('stts', 8, u32(SAMPLES + 1)), 'malformed_file MP4 box stts'],
  ['chunks for other samples', patched('stsc', 12, u32(SAMPLES)), 'malformed_file MP4 box stsc'],
  [
    'text as key frames',
    replaceBox(video, 'stss', () => box('stss', u32(0, 2, 1), 'text')),
    'malformed_file MP4 box stss',
  ],
  [
    'key frames out of order',
    replaceBox(video, 'stss', () => box('stss', u32(0, 2, 2, 2))),
    'malformed_file MP4 box stss',
  ],
  ['text as composition times', patched('ctts', 8, 'text'), 'malformed_file MP4 box ctts'],
  ['text as a group of samples', patched('sbgp', 12, 'text'), 'malformed_file MP4 box sbgp'],
  [
    'text as group descriptions',
    after('stss', box('sgpd', [1, 0, 0, 0], 'rap ', u32(1, 17), 'seventeen letters')),
    'metadata_forbidden MP4 box sgpd',
  ],
  ['a sample before mdat', patched('stco', 8, u32(0)), 'malformed_file MP4 box stbl'],
  ['a sample past mdat', patched('stsz', 12, u32(video.length)), 'malformed_file MP4 box stbl'],
  ['1,024 top-level boxes', bytes(video, many(1020)), 'ok'],
  ['one more', bytes(video, many(1021)), 'too_complex MP4 box free'],
  ['100,000 boxes in moov', after('mvhd', many(100_000)), 'too_complex MP4 box free'],
  ['33 levels', after('mvhd', nested(32)), 'too_complex MP4 box edts'],
  [
    'a 64 MiB moov',
    bytes(box('ftyp', 'isom', zeros(4)), box('moov', zeros(2 ** 26 + 1))),
    'too_complex MP4 box moov',
  ],
])('%s', (_, file, expected) => expectOutcome(file, expected));

test.each([
  ['buzz', 600],
  ['standard', 4 * 3600],
])('under %s, a video may last %i s, by its header and by its samples', async (policy, secs) => {
  const ticks = secs * TICKS_PER_SECOND;
  const tooLong = 'video_too_long MP4 box mdhd';
  expect(await outcome(patched('mdhd', 16, u32(ticks)), { policy })).toBe('ok');
  expect(await outcome(patched('mdhd', 16, u32(ticks + 1)), { policy })).toBe(tooLong);
  expect(await outcome(patched('stts', 12, u32(ticks / SAMPLES + 1)), { policy })).toBe(tooLong);
});

test.each([
  ['stsz', replaceBox(video, 'stsz', () => box('stsz', u32(0, 1, 1_000_001)))],
  ['moov', after('mvhd', box('free', zeros(2 ** 24)))],
])('buzz takes a smaller %s than standard', async (type, file) => {
  expect(await outcome(file, { policy: 'buzz' })).toBe(`too_complex MP4 box ${type}`);
  expect(await outcome(file)).not.toMatch(/too_complex/);
});

const LEAVES = [
  'mvhd',
  'tkhd',
  'elst',
  'mdhd',
  'vmhd',
  'smhd',
  'url ',
  'pasp',
  'btrt',
  'avcC',
  'stts',
  'stss',
  'ctts',
  'stsc',
  'stsz',
  'stco',
  'sgpd',
  'sbgp',
];

test.each(LEAVES)('%s may be neither longer than its fields nor repeated', async (type) => {
  const expected = `unexpected_structure MP4 box ${type.trim()}`;
  expect(await outcome(longer(type))).toBe(expected);
  const { refusals } = await validate(twice(type));
  expect(refusals.map(({ code, element }) => `${code} ${element}`)).toContain(expected);
});

test('a turned video has the dimensions that it is shown with', async () => {
  const turned = patched('tkhd', 40, u32(0, 0x10000, 0, 0xffff0000, 0));
  expect((await validate(turned)).file).toMatchObject({ width: 90, height: 160, durationSecs: 2 });
});

test.each([
  [213, 213],
  [159, 160],
  [0, 160],
  [30_000, 160],
])('160 pixels with a stated width of %i are shown as %i', async (stated, width) => {
  expect((await validate(patched('tkhd', 76, u32(stated * 65536)))).file).toMatchObject({
    width,
    height: 90,
  });
});

test('of a long video, only its start, its end and its headers are read', async () => {
  const size = 400_000_000;
  const header = overwrite(video, video.indexOf('mdat') - 4, u32(0));
  let bytesRead = 0;
  const read = async (offset, length) => {
    bytesRead += length;
    return overwrite(
      zeros(Math.min(length, size - offset)),
      0,
      header.subarray(offset, offset + length),
    );
  };
  expect(await outcome({ size, read })).toBe('ok');
  expect(bytesRead).toBeLessThan(200_000);
});

test('the sample tables are read as mp4box reads them', async () => {
  const other = createFile();
  other.appendBuffer(MP4BoxBuffer.fromArrayBuffer(new Uint8Array(video).buffer, 0));
  const source = toByteSource(video);
  let moov;
  for await (const span of readTopLevel(source)) {
    if (span.type === 'moov') moov = await readTree(source, span);
  }
  const tracks = moov.children.filter(({ type }) => type === 'trak');
  expect(tracks).toHaveLength(2);
  for (const [index, trak] of tracks.entries()) {
    const expected = [];
    for (const { chunk_index, offset, size } of other.getTrackSamplesInfo(index + 1)) {
      expected[chunk_index - 1] = {
        start: expected[chunk_index - 1]?.start ?? offset,
        end: offset + size,
        samples: (expected[chunk_index - 1]?.samples ?? 0) + 1,
        description: 1,
      };
    }
    expect([...sampleChunks(sampleTableOf(trak))]).toEqual(expected);
  }
});
