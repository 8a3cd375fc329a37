import { ascii, isAllZero, u16be, u32be, u8 } from '../../bytes.ts';
import {
  checkLength,
  malformed,
  metadata,
  misplaced,
  repeated,
  type Report,
} from '../../refusal.ts';
import { h264RecordLength } from './codecs/h264.ts';
import { hevcRecordLength } from './codecs/hevc.ts';
import { ALAC_CONFIG_BYTES, opusConfigLength, readAudioConfig } from './codecs/sound.ts';
import { findBox, type Box } from '../../containers/iso/reader.ts';

export const PADDING_BOXES: ReadonlySet<string> = new Set(['free', 'skip', 'wide']);

/** The boxes of a picture's sample entry that say how to show it. */
export const RENDERING_BOXES = ['colr', 'pasp', 'clap', 'fiel', 'chrm', 'clli', 'mdcv', 'amve'];

const SOUND_ENTRIES = ['mp4a', 'alac', 'Opus'];

/** What each container may hold. A child occurs at most once, unless it is in `REPEATABLE`. */
const CHILDREN = new Map([
  ['moov', ['mvhd', 'trak', 'udta']],
  ['trak', ['tkhd', 'edts', 'mdia']],
  ['edts', ['elst']],
  ['mdia', ['mdhd', 'hdlr', 'minf']],
  ['minf', ['vmhd', 'smhd', 'dinf', 'stbl']],
  ['dinf', ['dref']],
  ['dref', ['url ']],
  [
    'stbl',
    ['stsd', 'stts', 'stss', 'ctts', 'stsc', 'stsz', 'stco', 'co64', 'sgpd', 'sbgp', 'sdtp'],
  ],
  ['stsd', ['avc1', 'hvc1', ...SOUND_ENTRIES]],
  ['avc1', ['avcC', 'btrt', ...RENDERING_BOXES]],
  ['hvc1', ['hvcC', 'btrt', ...RENDERING_BOXES]],
  ['mp4a', ['esds', 'btrt']],
  ['alac', ['alac', 'btrt']],
  ['Opus', ['dOps', 'btrt']],
]);

const REPEATABLE = new Set(['trak', 'avc1', 'hvc1', 'mp4a']);

/** Boxes that are alternatives to each other count as one. */
const SAME_AS = new Map([
  ['co64', 'stco'],
  ['smhd', 'vmhd'],
]);

/** The sample groups that help a player seek, with the length of one description. */
export const SAMPLE_GROUPS = new Map([
  ['roll', 2],
  ['prol', 2],
  ['rap ', 1],
  ['sync', 1],
  ['tele', 1],
]);

const FFMPEG_EMPTY_UDTA = `\0\0\0\x35meta\0\0\0\0\0\0\0\x21hdlr${'\0'.repeat(8)}mdirappl${'\0'.repeat(9)}\0\0\0\x08ilst`;

const MAX_HANDLER_NAME_BYTES = 256;
export const MAX_GROUP_DESCRIPTIONS = 16;

/** The length of a leaf's fields, or undefined if it is a form that holds metadata. */
type Length = (fields: Uint8Array, samples: number) => number | undefined;

const byVersion =
  (lengths: [number, number]): Length =>
  (fields) =>
    lengths[u8(fields, 0)];
/** A table whose entries follow a 32-bit count. */
const table = (fields: Uint8Array, countAt: number, entryBytes: number): number =>
  countAt + 4 + u32be(fields, countAt) * entryBytes;
export const groupOf = (fields: Uint8Array): string => ascii(fields, 4, 4);

const sampleDependencyLength = (samples: number): number => 4 + samples;

const LENGTHS: Record<string, Length> = {
  mvhd: byVersion([100, 112]),
  tkhd: byVersion([84, 96]),
  mdhd: byVersion([24, 36]),
  hdlr: (fields) => Math.max(24, Math.min(fields.length, 24 + MAX_HANDLER_NAME_BYTES)),
  vmhd: () => 12,
  smhd: () => 8,
  udta: (fields) =>
    fields.length === 0 || ascii(fields, 0, 64) === FFMPEG_EMPTY_UDTA ? fields.length : undefined,
  // Flag 1 says that the data is in this file.
  'url ': (fields) => (u32be(fields, 0) === 1 ? 4 : undefined),
  elst: (fields) => table(fields, 4, u8(fields, 0) === 1 ? 20 : 12),
  stts: (fields) => table(fields, 4, 8),
  ctts: (fields) => table(fields, 4, 8),
  stss: (fields) => table(fields, 4, 4),
  stsc: (fields) => table(fields, 4, 12),
  stco: (fields) => table(fields, 4, 4),
  co64: (fields) => table(fields, 4, 8),
  stsz: (fields) => table(fields, 8, u32be(fields, 4) === 0 ? 4 : 0),
  sdtp: (_, samples) => sampleDependencyLength(samples),
  sbgp: (fields) =>
    SAMPLE_GROUPS.has(groupOf(fields)) ? table(fields, u8(fields, 0) === 1 ? 12 : 8, 8) : undefined,
  sgpd: (fields) => {
    const descriptionBytes = SAMPLE_GROUPS.get(groupOf(fields));
    const countAt = 8 + 4 * Math.min(u8(fields, 0), 2);
    const isPlain = descriptionBytes && u32be(fields, countAt) <= MAX_GROUP_DESCRIPTIONS;
    return isPlain ? table(fields, countAt, descriptionBytes) : undefined;
  },
  avcC: h264RecordLength,
  hvcC: hevcRecordLength,
  alac: () => ALAC_CONFIG_BYTES,
  dOps: opusConfigLength,
  esds: (fields) => (readAudioConfig(fields).isPlain ? fields.length : undefined),
  // Some Android versions leave out nclx's last byte.
  colr: (fields) =>
    /^ncl[cx]$/.test(ascii(fields, 0, 4)) ? Math.max(10, Math.min(fields.length, 11)) : undefined,
  pasp: () => 8,
  btrt: () => 12,
  fiel: () => 2,
  chrm: () => 2,
  clap: () => 32,
  // Light levels, which ffmpeg carries over from an HDR original.
  clli: () => 4,
  mdcv: () => 24,
  amve: () => 8,
};

/** The length that the policy expects of a leaf's fields, if it knows the leaf in this form. */
export const expectedLength = ({ type, fields }: Box, samples = 0): number | undefined =>
  LENGTHS[type]?.(fields, samples);

const KNOWN_BOXES = new Set(['ftyp', 'mdat', ...CHILDREN.keys(), ...[...CHILDREN.values()].flat()]);

export const isKnownBox = (type: string): boolean => KNOWN_BOXES.has(type);

/** buzz's iOS app renames `sdtp` to `free` in place. */
function isRenamedDependencies(box: Box, parent: Box, samples: number): boolean {
  return (
    box.type === 'free' &&
    parent.type === 'stbl' &&
    box.fields.length === sampleDependencyLength(samples)
  );
}

function slotOf({ type, fields }: Box): string {
  if (type === 'free') return 'sdtp';
  if (type === 'sgpd' || type === 'sbgp') return type + groupOf(fields);
  return SAME_AS.get(type) ?? type;
}

function checkFields(box: Box, parent: Box, samples: number, report: Report): void {
  // Apple Lossless has one name for its sample entry and for the settings in it.
  if (box.type in LENGTHS && parent.type !== 'stsd') {
    const length = expectedLength(box, samples);
    if (length === undefined) report(metadata(box));
    else checkLength(box, box.fields.length, length, report);
  }
  const countsChildren = box.type === 'dref' || box.type === 'stsd';
  if (countsChildren && u32be(box.fields, 4) !== box.children.length) {
    report(malformed(box, 'miscounts its entries'));
  }
  // QuickTime's sound descriptions have further fields that MP4 does not define.
  if (parent.type === 'stsd' && SOUND_ENTRIES.includes(box.type) && u16be(box.fields, 8) !== 0)
    checkLength(box, box.fields.length, 28, report);
}

/** Checks everything below a container against the tables above. */
export function checkBoxes(parent: Box, report: Report): void {
  const allowed = CHILDREN.get(parent.type) ?? [];
  const filled = new Set<string>();
  const sizes = findBox(parent, 'stsz');
  const samples = sizes ? u32be(sizes.fields, 8) : 0;

  for (const box of parent.children) {
    if (PADDING_BOXES.has(box.type) && isAllZero(box.fields)) continue;
    if (allowed.includes(box.type) || isRenamedDependencies(box, parent, samples)) {
      if (filled.has(slotOf(box)) && !REPEATABLE.has(box.type)) report(repeated(box));
      filled.add(slotOf(box));
      checkFields(box, parent, samples, report);
      checkBoxes(box, report);
    } else if (parent.type !== 'stsd') {
      // Other sample entries are refused with their track, by the name of their codec.
      report(isKnownBox(box.type) ? misplaced(box) : metadata(box));
    }
  }
}
