import { u16be, u32be, u8 } from '../../../bytes.ts';
import { findBox, openBox, soundEntryBytes, type Box } from '../../../containers/iso/reader.ts';

/**
 * The tables of uncompressed sound count every instant as a sample, and may give its size as 1. The
 * sample entry says how many bytes hold how many instants.
 */
export interface Packing {
  bytes: number;
  ticks: number;
}

/** For one channel, where the sample entry's type decides. */
const FIXED = new Map<string, Packing>([
  ['ulaw', { bytes: 1, ticks: 1 }],
  ['alaw', { bytes: 1, ticks: 1 }],
  ['in24', { bytes: 3, ticks: 1 }],
  ['in32', { bytes: 4, ticks: 1 }],
  ['fl32', { bytes: 4, ticks: 1 }],
  ['fl64', { bytes: 8, ticks: 1 }],
  ['ima4', { bytes: 34, ticks: 64 }],
]);

/** By "Sound Sample Descriptions" in Apple's QuickTime File Format, and ISO/IEC 23003-5. */
export function packingOf(entry: Box): Packing {
  const { type, fields } = entry;
  const version = u16be(fields, 8);
  if (version === 2) return { bytes: u32be(fields, 56), ticks: u32be(fields, 60) || 1 };
  const channels = u16be(fields, 16);
  const fixed = FIXED.get(type);
  if (fixed) return { bytes: fixed.bytes * channels, ticks: fixed.ticks };
  if (version === 1 && u32be(fields, 36) > 0)
    return { bytes: u32be(fields, 36), ticks: u32be(fields, 28) || 1 };
  const config = findBox(openBox(entry, soundEntryBytes(fields)), 'pcmC');
  const bits = config ? u8(config.fields, 5) : u16be(fields, 18);
  return { bytes: Math.ceil(bits / 8) * channels, ticks: 1 };
}
