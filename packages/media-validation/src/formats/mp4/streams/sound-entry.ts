import { u16be, u32be, u8, viewOf } from '../../../bytes.ts';
import { openBox, soundEntryBytes, type Box } from '../../../containers/iso/reader.ts';
import { box, words, zeros } from '../../../containers/iso/writer.ts';
import { asU16be, join } from '../../../join.ts';
import { expectedLength } from '../allowlist.ts';
import { LONE_SOUND_SETTINGS } from '../codecs/sound.ts';
import { audioConfigOf, soundSettings } from '../read/track.ts';
import { settingsOf, writeDescriptors } from './settings.ts';

const VENDOR = { start: 12, end: 16 };

/** Whatever version the original is, MP4 has only QuickTime's first. */
function writePlainEntry({ type, fields }: Box, bits: number, settings: Uint8Array): Uint8Array {
  const isVersion2 = u16be(fields, 8) === 2;
  const rate = isVersion2 ? viewOf(fields).getFloat64(32) : u16be(fields, 24);
  return box(
    type,
    words([0, 1, 0, 0]),
    asU16be(isVersion2 ? u32be(fields, 40) : u16be(fields, 16)),
    asU16be(bits),
    zeros(4),
    asU16be(rate < 2 ** 16 ? rate : 0),
    zeros(2),
    settings,
  );
}

/** The fields of other codecs say how their bytes are laid out, so all but the vendor stay. */
function writeForeignEntry(entry: Box): Uint8Array {
  const opened = openBox(entry, soundEntryBytes(entry.fields));
  const { fields } = opened;
  const kept = join([
    words([0, 1]),
    fields.subarray(8, VENDOR.start),
    zeros(VENDOR.end - VENDOR.start),
    fields.subarray(VENDOR.end),
  ]);
  return box(entry.type, kept, ...settingsOf(opened));
}

/** A sample entry with the decoder's settings and nothing else. */
export function writeSoundEntry(entry: Box): Uint8Array {
  if (entry.type === 'mp4a')
    return writePlainEntry(entry, 16, writeDescriptors(audioConfigOf(entry)));
  const type = LONE_SOUND_SETTINGS.get(entry.type);
  const settings = type && soundSettings(entry, type);
  if (!settings) return writeForeignEntry(entry);
  const bits = type === 'alac' ? u8(settings.fields, 9) : 16;
  return writePlainEntry(
    entry,
    bits,
    box(type, settings.fields.subarray(0, expectedLength(settings))),
  );
}
