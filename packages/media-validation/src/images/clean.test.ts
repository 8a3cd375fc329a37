import { fixture, hasProgram } from '@buzz/test-support';
import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { validateImage } from '../index.ts';
import { bytes, overwrite, pngChunk, splice, u32, u32le, zeros } from '../../test/files.ts';
import {
  exifTurned,
  expectCleaned,
  iccChunk,
  iccProfile,
  inJpeg,
  inPng,
  jpegSegment,
  pixelsOf,
  webpWithProfile,
  withExiftool,
} from '../../test/pictures.ts';
import { cleanImage } from '../clean/index.ts';

const IMAGES = [
  'progressive.jpg',
  'photo.jpg',
  'transparent.png',
  'palette.png',
  'animated.png',
  'lossy.webp',
  'lossless.webp',
  'transparent.webp',
  'animated.webp',
  'animated.gif',
];
const [jpeg, png, gif] = ['photo.jpg', 'transparent.png', 'animated.gif'].map(fixture);
const [srgb, p3] = await Promise.all(['srgb', 'p3'].map(iccProfile));

test.each(IMAGES)('%s has nothing to remove, and stays as it is', (name) => {
  expect(expectCleaned(fixture(name))).toMatchObject({ content: fixture(name), removed: [] });
});

describe.skipIf(!hasProgram('exiftool'))('what exiftool writes is removed and named', () => {
  const EXIF = [
    '-EXIF:GPSLatitude=48.8',
    '-EXIF:SerialNumber=SECRET',
    '-EXIF:Artist=SECRET',
    '-EXIF:Model=SECRET',
  ];
  test.each([
    ['photo.jpg', EXIF, ['location', 'author', 'serial_number', 'camera']],
    [
      'photo.jpg',
      ['-ExifByteOrder=II', ...EXIF],
      ['location', 'author', 'serial_number', 'camera'],
    ],
    [
      'photo.jpg',
      ['-IPTC:City=SECRET', '-IPTC:By-line=SECRET', '-Comment=SECRET'],
      ['location', 'author', 'text'],
    ],
    ['photo.jpg', ['-EXIF:GPSLatitude=0', '-EXIF:Software=SECRET'], ['software']],
    [
      'palette.png',
      [...EXIF, '-PNG:Comment=SECRET'],
      ['location', 'author', 'serial_number', 'camera', 'text'],
    ],
    [
      'animated.png',
      ['-z', '-XMP:GPSLatitude=48.8', '-XMP:Creator=SECRET'],
      ['location', 'author'],
    ],
    ['animated.webp', ['-EXIF:GPSLatitude=48.8', '-XMP:Title=SECRET'], ['location', 'text']],
    ['animated.gif', ['-XMP:City=SECRET', '-Comment=SECRET'], ['location', 'text']],
  ])('%s with %j', async (name, assignments, kinds) => {
    const { content, removed } = expectCleaned(withExiftool(name, ...assignments));
    expect(removed).toEqual([...kinds, 'other']);
    expect(content.includes('SECRET')).toBe(false);
    expect((await pixelsOf(content)).equals(await pixelsOf(fixture(name)))).toBe(true);
  });
});

test.skipIf(!hasProgram('exiftool'))('the values that give a person away are shown', () => {
  const EXIF = [
    '-GPSLatitude=33.8568',
    '-GPSLatitudeRef=S',
    '-GPSLongitude=151.2153',
    '-GPSLongitudeRef=E',
    '-EXIF:SerialNumber=A1',
  ];
  const { found } = expectCleaned(
    withExiftool('photo.jpg', ...EXIF, '-XMP:Creator=Zoë', '-IPTC:City=Sydney', '-Comment=hello'),
  );
  expect(found).toEqual([
    { kind: 'location', value: '-33.856800, 151.215300' },
    { kind: 'location', value: 'Sydney' },
    { kind: 'author', value: 'Zoë' },
    { kind: 'serial_number', value: 'A1' },
    { kind: 'text', value: 'hello' },
  ]);
});

describe('files as programs really save them', () => {
  const sos = jpeg.indexOf(bytes([0xff, 0xda]));
  const block = bytes([0, 0, 1, 10], u32le(14), 'Image_UTC_Data1700000000000');
  const samsung = bytes(
    block,
    'SEFH',
    u32le(107),
    u32le(1),
    [0, 0, 1, 10],
    u32le(block.length),
    u32le(block.length),
    u32le(24),
    'SEFT',
  );
  const matplotlib = [
    pngChunk('tEXt', 'Software\0Matplotlib version3.9.2, https://matplotlib.org/'),
    pngChunk('pHYs', u32(3937, 3937), [1]),
  ];
  const palette = fixture('palette.png');
  const webp = fixture('lossy.webp');
  const unpadded = bytes(webp, 'note', u32le(3), 'odd');

  test.each([
    ['a motion photo', bytes(jpeg, fixture('video.mp4')), jpeg, ['embedded_video']],
    ['a Samsung photo', bytes(jpeg, samsung), jpeg, ['other']],
    ['a Samsung panorama, which has no EOI', bytes(jpeg.subarray(0, -2), samsung), jpeg, ['other']],
    ['zeros at the end of a scan header', overwrite(jpeg, sos + 11, zeros(3)), jpeg, ['other']],
    [
      'stray bytes between headers',
      inJpeg(jpeg, jpegSegment(0xfe, 'note'), 'stray\0'),
      jpeg,
      ['text', 'other'],
    ],
    [
      'an sRGB profile in pieces that are out of order',
      inJpeg(
        jpeg,
        jpegSegment(0xe2, 'ICC_PROFILE\0\x02\x02', srgb.subarray(99)),
        jpegSegment(0xe2, 'ICC_PROFILE\0\x01\x02', srgb.subarray(0, 99)),
      ),
      jpeg,
      ['colour_profile'],
    ],
    [
      'an orientation of 0',
      inJpeg(jpeg, jpegSegment(0xe1, 'Exif\0\0', exifTurned(0))),
      jpeg,
      ['other'],
    ],
    ['a chart from matplotlib', inPng(png, ...matplotlib), png, ['software', 'other']],
    [
      'a hint with a wrong CRC',
      inPng(png, overwrite(pngChunk('gAMA', u32(45455)), 12, zeros(4))),
      png,
      ['other'],
    ],
    [
      'a gamma that the profile overrode',
      inPng(png, iccChunk(srgb), pngChunk('gAMA', u32(100000))),
      png,
      ['colour_profile', 'other'],
    ],
    ['a background before the palette', inPng(palette, pngChunk('bKGD', [0])), palette, ['other']],
    [
      'a GIF with zeros between blocks',
      bytes(splice(gif, gif.indexOf('!\xff\x0b', 'latin1'), 0, [0]).subarray(0, -1), [0, 0], ';'),
      gif,
      ['other'],
    ],
    [
      'a WebP whose size counts its header',
      overwrite(webp, 4, u32le(webp.length)),
      webp,
      ['other'],
    ],
    [
      'a WebP without its last pad byte',
      overwrite(unpadded, 4, u32le(unpadded.length - 8)),
      webp,
      ['other'],
    ],
    [
      'a WebP that only counts its last pad byte',
      overwrite(unpadded, 4, u32le(unpadded.length - 7)),
      webp,
      ['other'],
    ],
    ['a GIF without its trailer', gif.subarray(0, -1), gif, ['other']],
    [
      'an APNG with an sRGB profile',
      inPng(fixture('animated.png'), iccChunk(srgb)),
      fixture('animated.png'),
      ['colour_profile'],
    ],
    [
      'an APNG in Display P3, under buzz',
      inPng(fixture('animated.png'), iccChunk(p3)),
      fixture('animated.png'),
      ['unapplied_profile'],
    ],
    [
      'a turned APNG, under buzz',
      inPng(fixture('animated.png'), pngChunk('eXIf', exifTurned(6))),
      fixture('animated.png'),
      ['unapplied_orientation', 'other'],
    ],
    [
      'an animated WebP in Display P3, under buzz',
      webpWithProfile(fixture('animated.webp'), p3),
      fixture('animated.webp'),
      ['unapplied_profile'],
    ],
  ])('%s', (_, original, expected, removed) => {
    const policy = removed[0].startsWith('unapplied') ? 'buzz' : 'standard';
    expect(expectCleaned(original, { policy })).toMatchObject({ content: expected, removed });
  });

  test.each([
    ['progressive scans', { progressive: true, optimiseScans: true }],
    ['standard tables', { optimiseCoding: false }],
  ])('a grey JPEG with %s keeps its pixels', async (_, options) => {
    const grey = await sharp(jpeg)
      .toColourspace('b-w')
      .withExif({ IFD0: { Make: 'x' } })
      .jpeg(options)
      .toBuffer();
    expect((await pixelsOf(expectCleaned(grey).content)).equals(await pixelsOf(grey))).toBe(true);
  });
});

test('a snapshot stays, unless the caller allows none', () => {
  const snapshot = inPng(png, pngChunk('tEXt', 'buzz_agent_snapshot\0{}'));
  expect(expectCleaned(inPng(snapshot, pngChunk('tIME', zeros(7)))).content).toEqual(snapshot);
  expect(expectCleaned(snapshot, { snapshotKeywords: [] }).content).toEqual(png);
});

test.each([
  [
    'turned',
    inJpeg(jpeg, jpegSegment(0xe1, 'Exif\0\0', exifTurned(6))),
    { turns: 6 },
    'turned upright',
  ],
  ['Display P3', inPng(png, iccChunk(p3)), { convertsColours: true }, 'converted to sRGB'],
  [
    'HDR',
    inPng(png, pngChunk('cICP', [9, 16, 0, 1])),
    { convertsColours: true },
    'converted to sRGB',
  ],
  [
    'wide WebP',
    webpWithProfile(fixture('transparent.webp'), p3),
    { coding: { format: 'webp' } },
    'converted to sRGB',
  ],
  [
    'huge',
    overwrite(jpeg, jpeg.indexOf(bytes([0xff, 0xc0])) + 5, [0x30, 0, 0x40, 0]),
    { width: 16384 },
    'scaled down',
  ],
])('a %s picture needs a codec under buzz', (_, original, job, words) => {
  expect(cleanImage(original, { policy: 'buzz' })).toMatchObject({
    status: 'needs_codec',
    job,
    refusal: { message: expect.stringContaining(words) },
  });
});

test.each([
  ...IMAGES.map((name) => [name, fixture(name)]),
  ['EXIF', fixture('refused/photo-with-gps.jpg')],
  ['a gain map', fixture('refused/ultra-hdr.jpg')],
  [
    'a profile',
    inJpeg(fixture('progressive.jpg'), jpegSegment(0xe2, 'ICC_PROFILE\0\x01\x01', srgb)),
  ],
])('damage to %s gives a reason, or a valid file that cleaning leaves alone', (_, file) => {
  const place = fc.oneof(fc.nat(Math.min(file.length - 4, 700)), fc.nat(file.length));
  const patch = fc.oneof(
    fc.uint8Array({ minLength: 1, maxLength: 4 }),
    fc.constantFrom(zeros(4), Buffer.alloc(4, 0xff)),
  );
  const edits = fc.array(fc.tuple(place, patch, fc.boolean()), { minLength: 1, maxLength: 3 });
  const problemWith = ({ status, refusal, content }) => {
    if (status !== 'cleaned') return /^[ -~]{20,}$/.test(refusal.message) ? undefined : 'no reason';
    if (!validateImage(content).ok) return 'invalid';
    const again = cleanImage(content);
    return again.removed?.length === 0 && Buffer.compare(again.content, content) === 0
      ? undefined
      : 'changed again';
  };
  fc.assert(
    fc.property(edits, (changes) => {
      const damaged = changes.reduce(
        (data, [at, added, inserts]) =>
          inserts ? splice(data, at, 0, added) : overwrite(data, at, added),
        file,
      );
      expect(problemWith(cleanImage(damaged))).toBeUndefined();
    }),
    { numRuns: 200 },
  );
});
