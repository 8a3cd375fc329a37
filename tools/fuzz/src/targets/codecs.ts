// The codecs' headers, without a movie around them.
import { Removals } from '@buzz/media-validation/format';
import assert from 'node:assert/strict';
import { H264 } from '../../../../packages/media-validation/dist/formats/mp4/codecs/h264.js';
import { HEVC } from '../../../../packages/media-validation/dist/formats/mp4/codecs/hevc.js';
import { readAudioConfig } from '../../../../packages/media-validation/dist/formats/mp4/codecs/sound.js';
import {
  sequencesIn,
  type UnitCodec,
} from '../../../../packages/media-validation/dist/formats/mp4/codecs/units.js';
import { cleanSei } from '../../../../packages/media-validation/dist/formats/mp4/streams/sei.js';
import { bytes } from '../bytes.ts';
import { mp4 } from '../containers/mp4.ts';
import { findPart } from '../containers/part.ts';
import { mutateAnywhere } from '../mutate/bytes.ts';
import { repeatedly } from '../mutate/mutator.ts';
import { seed } from '../seeds.ts';
import { checkDisclosure, checkSame } from './media.ts';
import type { Target } from './target.ts';

const mutate = repeatedly(mutateAnywhere);
const boxIn = (name: string, type: string): Buffer => findPart(mp4.read(seed(name)), type).data;

const sequenceSets = (codec: UnitCodec, ...movies: string[]): Target<Buffer> => ({
  seeds: movies.map((name) => boxIn(name, codec.recordType).subarray(0, 200)),
  mutate,
  check(record) {
    const sequences = sequencesIn(codec, record);
    for (const { id, width, height } of sequences)
      assert.ok([id, width, height].every(Number.isInteger), 'A field is no whole number');
    return sequences.length > 0 ? 'sequence' : 'no sequence';
  },
});

export const h264 = sequenceSets(H264, 'plain.mp4', 'timed.mp4');
export const hevc = sequenceSets(HEVC, 'hevc.mp4', 'hevc-in-band.mp4');

const message = (type: number, payload: string): Buffer => bytes([type, payload.length], payload);
const UUID = 'u'.repeat(16);
const SEQUENCE = {
  id: 0,
  width: 16,
  height: 16,
  format: { chroma: 3, extraLumaBits: 0, extraChromaBits: 0 },
  structureAtBit: 3,
};

export const sei: Target<Buffer> = {
  seeds: [
    bytes(message(1, '\x07\xff\xff'), message(144, 'abcd'), message(136, 'ab')),
    bytes(message(5, `${UUID}x264 - core 148`), message(4, 'abcGA94\x03')),
    bytes(message(6, 'a'), message(5, `${UUID}MDPM\x01\xb1abcd`)),
  ].map((messages) => bytes([6], messages, [0x80])),
  mutate,
  check(unit) {
    const removals = new Removals();
    const context = { headerBytes: 1, sequence: SEQUENCE, note: removals.note };
    const once = cleanSei(unit, context);
    checkDisclosure(removals.disclosure());
    if (!once || once === unit) return once ? 'unchanged' : 'dropped';
    checkSame(once, cleanSei(once, context) ?? new Uint8Array());
    return 'cleaned';
  },
};

export const aac: Target<Buffer> = {
  seeds: [boxIn('aac.m4a', 'esds')],
  mutate,
  check(esds) {
    const { isAac, isPlain, settings } = readAudioConfig(esds);
    // Plain descriptors stay as they are, so they must have no room for anything else.
    if (isAac && isPlain) assert.ok(esds.length - settings.length <= 41, 'Bytes are left over');
    return isAac ? 'AAC' : 'other';
  },
};
