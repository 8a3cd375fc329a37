import { u16be, u32be, u8 } from '../../../../bytes.ts';
import { MAX_AUDIO_CONFIG_BYTES, readAudioConfig, type AudioConfig } from '../../codecs.ts';
import { findBox, openBox, requireBox, type Box } from '../../reader.ts';
import { sizeTableOf } from '../../samples.ts';
import { afterDuration, handlerOf, sampleTableOf } from '../../tracks.ts';
import { describedGroups, type GroupDescriptions, type Sample } from './samples.ts';

/** The samples that one fragment adds to a track. */
interface Fragment {
  decodeTime: number | undefined;
  samples: Sample[];
}

/** A track of the original, before any of its sample table is read. */
export interface Track {
  trak: Box;
  id: number;
  handler: string;
  isEnabled: boolean;
  /** A player picks one of the tracks that share this number. */
  alternateGroup: number;
  entries: Box[];
  groups: GroupDescriptions;
  /** Whether its samples are worth listing. Uncompressed sound has millions. */
  isFramed: boolean;
  /** In the sample table and in all fragments. */
  sampleCount: number;
  fragments: Fragment[];
}

export function audioConfigOf(entry: Box): AudioConfig {
  const wave = findBox(entry, 'wave');
  return readAudioConfig(
    (findBox(entry, 'esds') ?? (wave && findBox(openBox(wave), 'esds')))?.fields,
  );
}

export function isAac(entry: Box): boolean {
  const config = audioConfigOf(entry);
  return entry.type === 'mp4a' && config.isAac && config.settings.length <= MAX_AUDIO_CONFIG_BYTES;
}

export const isH264 = ({ type }: Box): boolean => type === 'avc1' || type === 'avc3';

export function readTrack(trak: Box): Track {
  const header = requireBox(trak, 'tkhd');
  const stbl = sampleTableOf(trak);
  const handler = handlerOf(trak);
  const entries = requireBox(stbl, 'stsd').children;
  return {
    trak,
    id: u32be(header.fields, u8(header.fields, 0) === 1 ? 20 : 12),
    handler,
    isEnabled: (u8(header.fields, 3) & 1) === 1,
    alternateGroup: u16be(afterDuration(header), 10),
    entries,
    groups: describedGroups(stbl),
    isFramed: handler === 'vide' || (handler === 'soun' && entries.every(isAac)),
    sampleCount: u32be(sizeTableOf(stbl).fields, 8),
    fragments: [],
  };
}
