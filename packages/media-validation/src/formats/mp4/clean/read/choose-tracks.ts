import { u32be, u8 } from '../../../../bytes.ts';
import { audioOnly } from '../../policy.ts';
import { findBox, openBox } from '../../reader.ts';
import { malformed, refusalAt, Unreadable } from '../../../../refusal.ts';
import type { Movie } from './movie.ts';
import { isAac, type Track } from './track.ts';

const STILL_PICTURE = /^(?:jpeg|png |mp4v|tiff|gif |WRLE)$/;
const ENCRYPTED = /^(?:enc[va]|drm[si]|aavd)$/;

export interface ChosenTracks {
  video: Track;
  sound: Track | undefined;
}

function chapterTrackIds({ trak }: Track): number[] {
  const references = findBox(trak, 'tref');
  const ids = (references && findBox(openBox(references), 'chap'))?.fields ?? new Uint8Array();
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

/** The picture and the sound that a player would start with. */
export function chooseTracks({ moov, tracks }: Movie): ChosenTracks {
  const chapters = new Set(tracks.flatMap(chapterTrackIds));
  const real = tracks.filter(
    (track) =>
      track.sampleCount > 0 &&
      track.entries.length > 0 &&
      !chapters.has(track.id) &&
      !isCoverArt(track),
  );
  const video = firstEnabled(real.filter(({ handler }) => handler === 'vide'));
  const sounds = real.filter(({ handler }) => handler === 'soun');
  const first = firstEnabled(sounds);
  if (!video) throw new Unreadable(first ? audioOnly() : malformed(moov, 'has no video track'));

  // Spatial and surround sound come with the same sound in AAC, for players that lack the codec.
  const alternates = sounds.filter(
    ({ alternateGroup }) => alternateGroup === first?.alternateGroup,
  );
  const sound = firstEnabled(alternates.filter(({ entries }) => entries.every(isAac))) ?? first;
  checkReadable(video);
  if (sound) {
    checkReadable(sound);
    // Muted sound stays muted, unless the writer enabled no track at all.
    sound.isEnabled = first?.isEnabled === true || !video.isEnabled;
  }
  video.isEnabled = true;
  return { video, sound };
}
