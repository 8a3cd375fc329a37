import { findBox, requireBox, type Box, type BoxSpan } from '../../containers/iso/reader.ts';
import type { Policy } from '../../policy.ts';
import {
  malformed,
  refusalAt,
  throwRefusal,
  unexpected,
  Unreadable,
  type Report,
} from '../../refusal.ts';
import { H264 } from './codecs/h264.ts';
import { HEVC } from './codecs/hevc.ts';
import { codecName } from './codecs/names.ts';
import { LONE_SOUND_SETTINGS, readAudioConfig } from './codecs/sound.ts';
import { sequencesIn } from './codecs/units.ts';
import { codedSizeOf, handlerOf, mediaClockOf, sampleTableOf } from './headers.ts';
import { indexRefusal, isOver4k, lengthRefusal, MAX_VIDEO_EDGES } from './limits.ts';
import {
  agreesWithSamples,
  checkSampleCount,
  sampleChunks,
  sampleSizes,
  sizeTableOf,
  sumOfRuns,
} from './tables.ts';

export interface TrackRules {
  policy: Policy;
  /** The file has a picture. */
  isInVideo: boolean;
  mdat: BoxSpan;
  report: Report;
}

const foreignCodec = (entry: Box): Unreadable =>
  new Unreadable(
    refusalAt('unsupported_codec', entry, `says that the track is ${codecName(entry.type)}`),
  );

function checkSoundEntry(entry: Box, { isInVideo }: TrackRules): void {
  const settings = isInVideo ? undefined : LONE_SOUND_SETTINGS.get(entry.type);
  if (settings) return void requireBox(entry, settings);
  if (entry.type !== 'mp4a') throw foreignCodec(entry);
  if (!readAudioConfig(findBox(entry, 'esds')?.fields).isAac)
    throw new Unreadable(refusalAt('unsupported_codec', entry, 'says that the sound is not AAC'));
}

function checkPictureEntry(entry: Box, { policy, report }: TrackRules): void {
  const codecs = policy.allows.includes('hevc') ? [H264, HEVC] : [H264];
  const codec = codecs.find(({ entryType }) => entryType === entry.type);
  if (!codec) throw foreignCodec(entry);
  // A decoder goes by the parameter sets, whatever the entry states.
  const sequences = sequencesIn(codec, requireBox(entry, codec.recordType).fields);
  const stated = codedSizeOf(entry);
  if (stated.width === 0 || stated.height === 0) report(malformed(entry, 'gives no dimensions'));
  const tooLarge = [stated, ...sequences].find(isOver4k);
  if (!tooLarge) return;
  const limit = `${MAX_VIDEO_EDGES.long}x${MAX_VIDEO_EDGES.short}, landscape or portrait`;
  const problem = `gives ${tooLarge.width}x${tooLarge.height} pixels, over the limit of ${limit}`;
  report(refusalAt('too_many_pixels', entry, problem));
}

function checkDuration(trak: Box, isPicture: boolean, rules: TrackRules): void {
  const { policy, isInVideo, report } = rules;
  const header = requireBox(trak, 'mdia', 'mdhd');
  const clock = mediaClockOf(trak);
  const timed = sumOfRuns(requireBox(sampleTableOf(trak), 'stts'));
  const mustLast = isPicture || !isInVideo;
  if (clock.ticksPerSecond === 0 || (mustLast && (clock.ticks === 0 || timed.samples === 0)))
    return report(malformed(header, 'gives no duration'));
  // The samples decide how long a player runs, whatever the header says.
  const seconds = Math.max(clock.ticks, timed.total) / clock.ticksPerSecond;
  const tooLong = isInVideo && lengthRefusal(header, { seconds, isPicture }, policy);
  if (tooLong) report(tooLong);
}

function checkSamples(stbl: Box, entries: readonly Box[], { mdat, report }: TrackRules): void {
  const unused = new Set(entries);
  for (const { start, end, description } of sampleChunks(stbl)) {
    const entry = entries[description - 1];
    if (!entry) return report(malformed(stbl, 'has samples that nothing describes'));
    if (start < mdat.start || end > mdat.end)
      return report(malformed(stbl, 'has samples outside the mdat box'));
    unused.delete(entry);
  }
  if (entries.length === 1) return;
  for (const entry of unused) report(unexpected(entry, 'describes no sample'));
}

export function checkTrack(trak: Box, rules: TrackRules): void {
  const isPicture = handlerOf(trak) === 'vide';
  const stbl = sampleTableOf(trak);
  const entries = requireBox(stbl, 'stsd').children;
  for (const entry of entries) (isPicture ? checkPictureEntry : checkSoundEntry)(entry, rules);
  const samples = sampleSizes(stbl).count;
  throwRefusal(indexRefusal(sizeTableOf(stbl), samples, 'samples', rules.policy));
  checkSampleCount(sizeTableOf(stbl), samples);
  for (const table of stbl.children) {
    if (!agreesWithSamples(table, samples))
      rules.report(malformed(table, 'disagrees with the other sample tables'));
  }
  checkDuration(trak, isPicture, rules);
  checkSamples(stbl, entries, rules);
}
