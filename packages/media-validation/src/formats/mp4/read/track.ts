import { u16be, u32be, u8 } from '../../../bytes.ts';
import {
  findBox,
  openBox,
  requireBox,
  soundEntryBytes,
  type Box,
} from '../../../containers/iso/reader.ts';
import { H264 } from '../codecs/h264.ts';
import { HEVC } from '../codecs/hevc.ts';
import { MAX_AUDIO_CONFIG_BYTES, readAudioConfig, type AudioConfig } from '../codecs/sound.ts';
import type { UnitCodec } from '../codecs/units.ts';
import { afterDuration, handlerOf, sampleTableOf } from '../headers.ts';
import { sizeTableOf } from '../tables.ts';
import { SampleList } from './sample-list.ts';
import { describedGroups, type GroupDescriptions } from './samples.ts';

/** `pict` is an animated AVIF's picture, and `auxv` its transparency. */
const KINDS = new Map<string, Track['kind']>([
  ['vide', 'picture'],
  ['pict', 'picture'],
  ['auxv', 'picture'],
  ['soun', 'sound'],
]);

/** What the fragments add to a track. Of one that is no picture or sound, only the first samples. */
interface Appended {
  samples: SampleList;
  /** When the first of them is decoded, if its fragment says. */
  start: number | undefined;
  /** Its fragments list uncompressed sound an instant at a time. */
  isPacked: boolean;
}

/** A track of the original, before any of its sample table is read. */
export interface Track {
  trak: Box;
  id: number;
  handler: string;
  kind: 'picture' | 'sound' | undefined;
  isEnabled: boolean;
  /** A player picks one of the tracks that share this number, unless it is 0. */
  alternateGroup: number;
  entries: Box[];
  groups: GroupDescriptions;
  /** In the sample table and in all fragments. */
  sampleCount: number;
  appended: Appended;
}

export const kindOfTrack = (trak: Box): Track['kind'] => KINDS.get(handlerOf(trak));

/** A decoder's settings, which QuickTime puts inside a wave box. */
export function soundSettings(entry: Box, type: string): Box | undefined {
  const opened = openBox(entry, soundEntryBytes(entry.fields));
  const wave = findBox(opened, 'wave');
  return findBox(opened, type) ?? (wave && findBox(openBox(wave), type));
}

export const audioConfigOf = (entry: Box): AudioConfig =>
  readAudioConfig(soundSettings(entry, 'esds')?.fields);

export function isAac(entry: Box): boolean {
  if (entry.type !== 'mp4a') return false;
  const { isAac: isStated, settings } = audioConfigOf(entry);
  return isStated && settings.length <= MAX_AUDIO_CONFIG_BYTES;
}

export const unitCodecOf = ({ type }: Box): UnitCodec | undefined =>
  [H264, HEVC].find(({ entryTypes }) => entryTypes.test(type));

export function readTrack(trak: Box): Track {
  const header = requireBox(trak, 'tkhd');
  const stbl = sampleTableOf(trak);
  return {
    trak,
    id: u32be(header.fields, u8(header.fields, 0) === 1 ? 20 : 12),
    handler: handlerOf(trak),
    kind: kindOfTrack(trak),
    isEnabled: (u8(header.fields, 3) & 1) === 1,
    alternateGroup: u16be(afterDuration(header), 10),
    entries: requireBox(stbl, 'stsd').children,
    groups: describedGroups(stbl),
    sampleCount: u32be(sizeTableOf(stbl).fields, 8),
    appended: { samples: new SampleList(), start: undefined, isPacked: false },
  };
}
