import { u16be, u32be, u8 } from '../../../bytes.ts';
import {
  findBox,
  openBox,
  requireBox,
  VIDEO_ENTRY_BYTES,
  type Box,
} from '../../../containers/iso/reader.ts';
import { malformed, refusalAt, Unreadable } from '../../../refusal.ts';
import { afterDuration } from '../headers.ts';
import type { Movie } from './movie.ts';
import { isAac, type Track } from './track.ts';

const STILL_PICTURE = /^(?:jpeg|png |mp4v|tiff|gif |WRLE)$/;
const ENCRYPTED = /^(?:enc[va]|drm[si]|aavd)$/;
/** Spatial and surround sound come with the same sound in AAC, for players that lack the codec. */
const HAS_AAC_TWIN = /^(?:apac|ac-[34]|ec-3)$/;
const MAX_SOUNDS = 32;
/** A colour profile in a sample entry can take a few hundred kilobytes. */
const MAX_ENTRY_BYTES = 2 * 1024 * 1024;
const MAX_REFERENCE_BYTES = 256;
const DOLBY_VISION_ONLY_PROFILE = 5;

export interface ChosenTracks {
  picture: Track | undefined;
  /** An animated AVIF's transparency. */
  alpha: Track | undefined;
  /** They all play at once. */
  sounds: Track[];
}

function chapterTrackIds({ trak }: Track): number[] {
  const references = findBox(trak, 'tref');
  if (!references || references.fields.length > MAX_REFERENCE_BYTES) return [];
  const ids = findBox(openBox(references), 'chap')?.fields ?? new Uint8Array();
  return Array.from({ length: Math.min(ids.length >> 2, 8) }, (_, index) => u32be(ids, index * 4));
}

export const isCoverArt = ({ handler, sampleCount, entries }: Track): boolean =>
  handler === 'vide' && sampleCount === 1 && entries.every(({ type }) => STILL_PICTURE.test(type));

const firstEnabled = (tracks: Track[]): Track | undefined =>
  tracks.find(({ isEnabled }) => isEnabled) ?? tracks[0];

function checkReadable({ trak, entries }: Track): void {
  const encrypted = entries.find(({ type }) => ENCRYPTED.test(type));
  if (encrypted) {
    throw new Unreadable(
      refusalAt('unsupported_codec', encrypted, 'says that the track is encrypted (DRM)'),
    );
  }
  for (const reference of findBox(trak, 'mdia', 'minf', 'dinf', 'dref')?.children ?? []) {
    // Flag 1 says that the data is in this file, and so does an empty address.
    if ((u8(reference.fields, 3) & 1) === 0 && reference.fields.length > 5) {
      throw new Unreadable(
        refusalAt('unexpected_structure', reference, 'says that the track is in another file'),
      );
    }
  }
}

/** Such a picture is in Dolby's own colours, which only its metadata turns into the right ones. */
function checkColours({ entries }: Track): void {
  for (const entry of entries) {
    const record = findBox(openBox(entry, VIDEO_ENTRY_BYTES), 'dvcC');
    if (!record || u8(record.fields, 2) >> 1 !== DOLBY_VISION_ONLY_PROFILE) continue;
    const problem = 'says that the video is Dolby Vision with no HDR10 or HLG picture underneath';
    throw new Unreadable(refusalAt('unsupported_codec', record, problem));
  }
}

const languageOf = ({ trak }: Track): number =>
  u16be(afterDuration(requireBox(trak, 'mdia', 'mdhd')), 0);

function aacTwinOf(sound: Track, sounds: readonly Track[]): Track | undefined {
  if (sound.alternateGroup === 0 || !HAS_AAC_TWIN.test(sound.entries[0]?.type ?? ''))
    return undefined;
  return sounds.find(
    (other) =>
      other.alternateGroup === sound.alternateGroup &&
      languageOf(other) === languageOf(sound) &&
      other.entries.every(isAac),
  );
}

/** Every track that is switched on, but only the first of those that are alternatives. */
function playingSounds(sounds: readonly Track[]): Track[] {
  const playing = new Map<number | Track, Track>();
  for (const sound of sounds.filter(({ isEnabled }) => isEnabled)) {
    const choice = sound.alternateGroup || sound;
    if (!playing.has(choice)) playing.set(choice, aacTwinOf(sound, sounds) ?? sound);
    if (playing.size > MAX_SOUNDS) {
      const problem = `is past the limit of ${MAX_SOUNDS} sound tracks`;
      throw new Unreadable(refusalAt('too_complex', sound.trak, problem));
    }
  }
  return [...playing.values()];
}

/** Sample entries are opened many times over. */
function checkEntryBytes(moov: Box, tracks: readonly Track[]): void {
  const entries = tracks.flatMap((track) => (track.kind ? track.entries : []));
  if (entries.reduce((sum, { start, end }) => sum + end - start, 0) <= MAX_ENTRY_BYTES) return;
  const problem = `is past the limit of ${MAX_ENTRY_BYTES} bytes of sample descriptions`;
  throw new Unreadable(refusalAt('too_complex', moov, problem));
}

/** The picture and the sound that a player would start with. */
export function chooseTracks({ moov, tracks }: Movie): ChosenTracks {
  checkEntryBytes(moov, tracks);
  const chapters = new Set(tracks.flatMap(chapterTrackIds));
  const real = tracks.filter(
    (track) =>
      track.sampleCount > 0 &&
      track.entries.length > 0 &&
      !chapters.has(track.id) &&
      (!isCoverArt(track) || tracks.length === 1),
  );
  const withHandler = (handler: string): Track[] => real.filter((one) => one.handler === handler);
  const picture = firstEnabled(withHandler('vide')) ?? firstEnabled(withHandler('pict'));
  const alpha = picture?.handler === 'pict' ? withHandler('auxv')[0] : undefined;
  const playing = playingSounds(withHandler('soun'));
  // Some writers switch on no track at all.
  const sounds =
    playing.length > 0 || picture?.isEnabled ? playing : withHandler('soun').slice(0, 1);
  if (!picture && sounds.length === 0)
    throw new Unreadable(malformed(moov, 'has no track of picture or sound'));

  for (const track of [picture, alpha, ...sounds]) if (track) checkReadable(track);
  if (picture) checkColours(picture);
  return { picture, alpha, sounds };
}
