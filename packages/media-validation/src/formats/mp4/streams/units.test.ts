import { fixture } from '@buzz/test-support';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { box, replaceBox } from '../../../../test/boxes.ts';
import { bytes, overwrite, splice, u32, zeros } from '../../../../test/files.ts';
import { clean, expectCleaned } from '../../../../test/videos.ts';
import { escape, unescape } from '../codecs/bits.ts';
import { cleanSei } from './sei.ts';

const { content: video } = await expectCleaned(fixture('video.mp4'));

const unit = (...parts) => bytes(u32(bytes(...parts).length), ...parts);
const message = (type, ...parts) => bytes([type, bytes(...parts).length], ...parts);
const sei = (...messages) => bytes([6], ...messages, [0x80]);
const userData = (...parts) => message(5, '0123456789abcdef', ...parts);
const LIGHT_LEVEL = message(144, [3, 232, 1, 144]);

/** Puts bytes at the start of the first frame, which is the first sample in the file. */
function withFrameStart(added) {
  const start = video.indexOf('mdat') + 4;
  const grown = splice(
    overwrite(video, start - 8, u32(video.length - start + 8 + added.length)),
    start,
    0,
    added,
  );
  for (let table = grown.indexOf('stco'); table >= 0; table = grown.indexOf('stco', table + 1)) {
    for (let at = table + 12; at < table + 12 + 4 * grown.readUInt32BE(table + 8); at += 4) {
      if (grown.readUInt32BE(at) > start)
        grown.writeUInt32BE(grown.readUInt32BE(at) + added.length, at);
    }
  }
  return replaceBox(grown, 'stsz', (p) =>
    box('stsz', overwrite(p, 12, u32(p.readUInt32BE(12) + added.length))),
  );
}

test.each([
  ['an encoder string', unit(sei(userData('x264 - core 164'))), [], ['software']],
  ["a dash camera's position", unit(sei(userData('$GPRMC,123519'))), [], ['location']],
  [
    "a camcorder's fields",
    unit(sei(userData('MDPM', [2, 0x18, 2, 0x20, 0x24, 1, 0xb1, 78, 0, 0, 0]))),
    [],
    ['location', 'camera', 'time'],
  ],
  ['captions', unit(sei(message(4, [0xb5, 0, 0x31], 'GA94', [3, 1]))), [], ['text']],
  ['filler', unit([12, 0xff, 0xff, 0x80]), [], []],
  ['zero padding', zeros(8), [], []],
  ['a private unit', unit([30], 'hello'), [], ['other']],
  ['a message longer than its unit', unit([6, 5, 99], 'hello'), [], ['other']],
  ['light levels', unit(sei(LIGHT_LEVEL)), unit(sei(LIGHT_LEVEL)), []],
  [
    'user data beside light levels',
    unit(sei(userData('hello'), LIGHT_LEVEL)),
    unit(sei(LIGHT_LEVEL)),
    ['other'],
  ],
  [
    'a slice behind a start code',
    unit(sei(userData('hello')), u32(1), [5], 'slice'),
    unit([5], 'slice'),
    ['other'],
  ],
])('%s in a frame', async (_, added, kept, removed) => {
  const result = await expectCleaned(withFrameStart(added));
  expect(result.removed).toEqual(removed);
  expect(result.content.equals(withFrameStart(bytes(kept)))).toBe(true);
});

test('a unit that is longer than its frame is refused', async () => {
  expect((await clean(withFrameStart(u32(1 << 20)))).refusal.code).toBe('malformed_file');
});

test('a time code goes, and the delays and field order before it stay', () => {
  const removed = [];
  // Twelve bits of delays, top field first, and a first time code.
  const timing = sei(message(1, [0xab, 0xc3, 0x80, 0x41, 0x23, 0x45, 0x67]));
  const note = (kind) => removed.push(kind);
  const kept = cleanSei(timing, { headerBytes: 1, sequence: { structureAtBit: 12 }, note });
  expect(Buffer.from(kept)).toEqual(sei(message(1, [0xab, 0xc3, 0b0010_0000])));
  expect(removed).toEqual(['time']);
});

test('escaping leaves no start code, and can be undone', () => {
  fc.assert(
    fc.property(fc.uint8Array({ max: 4 }), (body) => {
      const escaped = Buffer.from(escape(body));
      expect([0, 1, 2].some((last) => escaped.includes(Buffer.of(0, 0, last)))).toBe(false);
      expect([...unescape(escaped)]).toEqual([...body]);
    }),
  );
});
