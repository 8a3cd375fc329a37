import { fixture } from '@buzz/test-support';
import { expect, test } from 'vitest';
import {
  bytes,
  expectOutcome,
  outcome,
  overwrite,
  pngChunk,
  splice,
  u32,
  zeros,
} from '../../../test/files.ts';

const [rgba, indexed, animated] = ['transparent.png', 'palette.png', 'animated.png'].map(fixture);
const before = (file, type, ...chunks) => splice(file, file.indexOf(type) - 4, 0, ...chunks);
const early = (...chunks) => before(rgba, 'IDAT', ...chunks);
const late = (...chunks) => before(rgba, 'IEND', ...chunks);

function rewrite(file, type, change) {
  const at = file.indexOf(type) - 4;
  const length = file.readUInt32BE(at);
  const payload = change(file.subarray(at + 8, at + 8 + length));
  return splice(file, at, length + 12, payload ? pngChunk(type, payload) : []);
}
const field = (file, type, at, value) =>
  rewrite(file, type, (payload) => overwrite(payload, at, u32(value)));

const GAMMA = pngChunk('gAMA', u32(45455));
const snapshot = (keyword) => pngChunk('tEXt', `${keyword}\0{}`);

test.each([
  [
    'rendering chunks',
    early(
      GAMMA,
      pngChunk('cHRM', zeros(32)),
      pngChunk('sRGB', [0]),
      pngChunk('sBIT', zeros(4)),
      pngChunk('bKGD', zeros(6)),
    ),
    'ok',
  ],
  [
    'a suggested palette with its histogram',
    early(pngChunk('PLTE', zeros(6)), pngChunk('hIST', zeros(4))),
    'ok',
  ],
  ['an agent snapshot', early(snapshot('buzz_agent_snapshot')), 'ok'],
  ['a team snapshot', late(snapshot('buzz_team_snapshot')), 'ok'],
  [
    'two snapshots',
    early(snapshot('buzz_agent_snapshot'), snapshot('buzz_team_snapshot')),
    'unexpected_structure PNG chunk tEXt',
  ],
  ['a longer keyword', early(snapshot('buzz_team_snapshots')), 'metadata_forbidden PNG chunk tEXt'],
  ['a repeated chunk', early(GAMMA, GAMMA), 'unexpected_structure PNG chunk gAMA'],
  ['a late chunk', late(GAMMA), 'unexpected_structure PNG chunk gAMA'],
  ['a long chunk', early(pngChunk('gAMA', zeros(5))), 'unexpected_structure PNG chunk gAMA'],
  ['a short chunk', early(pngChunk('gAMA', zeros(3))), 'malformed_file PNG chunk gAMA'],
  ['a wrong CRC', early(overwrite(GAMMA, 12, 'LEAK')), 'malformed_file PNG chunk gAMA'],
  [
    'a histogram without a palette',
    early(pngChunk('hIST', zeros(2))),
    'unexpected_structure PNG chunk hIST',
  ],
  [
    'tRNS beside an alpha channel',
    early(pngChunk('tRNS', zeros(6))),
    'unexpected_structure PNG chunk tRNS',
  ],
  [
    'tRNS longer than the palette',
    rewrite(indexed, 'tRNS', () => zeros(257)),
    'unexpected_structure PNG chunk tRNS',
  ],
  [
    '257 colours',
    rewrite(indexed, 'PLTE', () => zeros(771)),
    'unexpected_structure PNG chunk PLTE',
  ],
  [
    'no palette',
    rewrite(
      rewrite(indexed, 'tRNS', () => null),
      'PLTE',
      () => null,
    ),
    'malformed_file PNG chunk IHDR',
  ],
  [
    'image data in two runs',
    late(snapshot('buzz_team_snapshot'), pngChunk('IDAT')),
    'unexpected_structure PNG chunk IDAT',
  ],
  ['no image data', rewrite(rgba, 'IDAT', () => null), 'malformed_file PNG data'],
  ['no header', rewrite(rgba, 'IHDR', () => null), 'malformed_file PNG chunk IDAT'],
  [
    'an impossible depth',
    rewrite(rgba, 'IHDR', (payload) => overwrite(payload, 8, [3])),
    'malformed_file PNG chunk IHDR',
  ],
  ['a pixel bomb', field(rgba, 'IHDR', 0, 2 ** 31), 'too_many_pixels PNG chunk IHDR'],
  ['a trailer', bytes(rgba, [0]), 'metadata_forbidden data'],
  [
    'frame data in a still',
    late(pngChunk('fdAT', u32(0), 'hello')),
    'unexpected_structure PNG chunk fdAT',
  ],
  ['a wrong frame count', field(animated, 'acTL', 0, 2), 'malformed_file PNG chunk acTL'],
  ['a frame out of sequence', field(animated, 'fdAT', 0, 9), 'malformed_file PNG chunk fdAT'],
  ['a frame outside the picture', field(animated, 'fcTL', 12, 1), 'malformed_file PNG chunk fcTL'],
  [
    'a frame without data',
    before(animated, 'IEND', pngChunk('fcTL', u32(5, 1, 1), zeros(14))),
    'malformed_file PNG chunk fcTL',
  ],
  [
    '100,001 chunks',
    early(Buffer.concat(Array(100_000).fill(pngChunk('IDAT')))),
    'too_complex PNG chunk IDAT',
  ],
])('%s', (_, file, expected) => expectOutcome(file, expected));

test.each(['eXIf', 'iCCP', 'iTXt', 'zTXt', 'tEXt', 'pHYs', 'sPLT', 'tIME', 'prVt', 'CRIT'])(
  '%s',
  (type) => expectOutcome(early(pngChunk(type, 'hello\0')), `metadata_forbidden PNG chunk ${type}`),
);

test('the snapshot keywords are an option', async () => {
  expect(await outcome(early(snapshot('mine')), { snapshotKeywords: ['mine'] })).toBe('ok');
  expect(await outcome(early(snapshot('buzz_team_snapshot')), { snapshotKeywords: [] })).toBe(
    'metadata_forbidden PNG chunk tEXt',
  );
});
