import { malformed, refusalAt, unexpected, Unreadable, type Report } from '../../refusal.ts';
import { codecName } from './codec-names.ts';
import { readAudioConfig, sequenceUnits } from './codecs.ts';
import { readSequence } from './h264/sequence.ts';
import { isOver4k, lengthRefusal, VIDEO_LIMITS } from './limits.ts';
import { findBox, requireBox, type Box, type BoxSpan } from './reader.ts';
import { agreesWithSamples, sampleChunks, sampleSizes, sumOfRuns } from './samples.ts';
import { codedSizeOf, handlerOf, mediaClockOf, sampleTableOf } from './tracks.ts';

function checkCodec(entry: Box, isVideo: boolean): void {
  if (entry.type !== (isVideo ? 'avc1' : 'mp4a')) {
    throw new Unreadable(
      refusalAt('unsupported_codec', entry, `says that the track is ${codecName(entry.type)}`),
    );
  }
  if (isVideo) {
    requireBox(entry, 'avcC');
  } else if (!readAudioConfig(findBox(entry, 'esds')?.fields).isAac) {
    throw new Unreadable(refusalAt('unsupported_codec', entry, 'says that the sound is not AAC'));
  }
}

function checkResolution(entry: Box, report: Report): void {
  const stated = codedSizeOf(entry);
  if (stated.width === 0 || stated.height === 0) report(malformed(entry, 'gives no dimensions'));
  // A decoder goes by the parameter sets, whatever the entry states.
  const sequences = Array.from(sequenceUnits(requireBox(entry, 'avcC').fields), readSequence);
  const tooLarge = [stated, ...sequences].find(isOver4k);
  if (tooLarge) {
    const { width, height } = tooLarge;
    const limit = `${VIDEO_LIMITS.longEdge}x${VIDEO_LIMITS.shortEdge}, landscape or portrait`;
    report(
      refusalAt(
        'too_many_pixels',
        entry,
        `gives ${width}x${height} pixels, over the limit of ${limit}`,
      ),
    );
  }
}

function checkDuration(trak: Box, isVideo: boolean, report: Report): void {
  const header = requireBox(trak, 'mdia', 'mdhd');
  const stbl = sampleTableOf(trak);
  const clock = mediaClockOf(trak);
  const timed = sumOfRuns(requireBox(stbl, 'stts'));
  if (clock.ticksPerSecond === 0 || (isVideo && (clock.ticks === 0 || timed.samples === 0))) {
    return report(malformed(header, 'gives no duration'));
  }
  // The samples decide how long a player runs, whatever the header says.
  const seconds = Math.max(clock.ticks, timed.total) / clock.ticksPerSecond;
  const tooLong = lengthRefusal(header, seconds, isVideo);
  if (tooLong) report(tooLong);
}

function checkSamples(stbl: Box, entries: readonly Box[], mdat: BoxSpan, report: Report): void {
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

export function checkTrack(trak: Box, mdat: BoxSpan, report: Report): void {
  const isVideo = handlerOf(trak) === 'vide';
  const stbl = sampleTableOf(trak);
  const entries = requireBox(stbl, 'stsd').children;
  for (const entry of entries) {
    checkCodec(entry, isVideo);
    if (isVideo) checkResolution(entry, report);
  }
  const samples = sampleSizes(stbl).count;
  for (const table of stbl.children) {
    if (!agreesWithSamples(table, samples))
      report(malformed(table, 'disagrees with the other sample tables'));
  }
  checkDuration(trak, isVideo, report);
  checkSamples(stbl, entries, mdat, report);
}
