import { everyPiece, type ByteSource } from '../../byte-source.ts';
import { isAllZero } from '../../bytes.ts';
import { M4A, MP4 } from '../../containers/iso/brands.ts';
import {
  boxesOf,
  readTopLevel,
  readTree,
  requireBox,
  type Box,
  type BoxSpan,
} from '../../containers/iso/reader.ts';
import { sizeRefusal } from '../../limits.ts';
import type { Policy, Rules } from '../../policy.ts';
import {
  checkLength,
  malformed,
  metadata,
  misplaced,
  refusalAt,
  repeated,
  throwRefusal,
  Unreadable,
  type Refusal,
  type Report,
} from '../../refusal.ts';
import { Findings, type AcceptedAudio, type AcceptedVideo, type Verdict } from '../../verdict.ts';
import { isGaplessUserData } from '../m4a/gapless.ts';
import { checkBoxes, isKnownBox, PADDING_BOXES } from './allowlist.ts';
import { displaySizeOf, handlerOf, mediaClockOf } from './headers.ts';
import { FILE, indexRefusal, soundOnlyRefusal } from './limits.ts';
import { checkTrack } from './validate-track.ts';

export type AcceptedMovie = AcceptedVideo | AcceptedAudio;

const MAX_BRANDS = 32;

interface Layout {
  spans: BoxSpan[];
  moov: Box;
  /** Why the boxes stop before the file does. Vendors append data that is not a box. */
  brokenTail?: Refusal | undefined;
}

async function readLayout(source: ByteSource, policy: Policy): Promise<Layout> {
  const spans: BoxSpan[] = [];
  let brokenTail: Refusal | undefined;
  try {
    for await (const span of readTopLevel(source)) spans.push(span);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    brokenTail = error.refusal;
  }
  const moov = spans.find(({ type }) => type === 'moov');
  if (!moov) throw new Unreadable(brokenTail ?? malformed(FILE, 'has no moov box'));
  throwRefusal(indexRefusal(moov, moov.end - moov.start, 'bytes', policy));
  return { spans, moov: await readTree(source, moov, { boxesSoFar: spans }), brokenTail };
}

async function checkTopLevel(
  source: ByteSource,
  spans: readonly BoxSpan[],
  report: Report,
): Promise<void> {
  const seen = new Set<string>();
  for (const span of spans) {
    const { type } = span;
    if (PADDING_BOXES.has(type)) {
      if (!(await everyPiece(source, span, isAllZero))) report(metadata(span));
    } else if (type !== 'ftyp' && type !== 'moov' && type !== 'mdat') {
      report(isKnownBox(type) ? misplaced(span) : metadata(span));
    } else if (seen.has(type)) {
      report(repeated(span));
    } else if (type === 'ftyp') {
      const length = span.end - span.start;
      checkLength(
        span,
        length,
        4 * Math.max(2, Math.min(Math.floor(length / 4), 2 + MAX_BRANDS)),
        report,
      );
    }
    seen.add(type);
  }
}

function trackOf(moov: Box, handler: string): Box | undefined {
  return moov.children.find((box) => box.type === 'trak' && handlerOf(box) === handler);
}

function withoutGaplessTag(moov: Box): Box {
  const tag = boxesOf(moov, 'udta').find(({ fields }) => isGaplessUserData(fields));
  return { ...moov, children: moov.children.filter((child) => child !== tag) };
}

async function checkMp4(
  source: ByteSource,
  policy: Policy,
  report: Report,
): Promise<AcceptedMovie> {
  const { spans, moov, brokenTail } = await readLayout(source, policy);
  const video = trackOf(moov, 'vide');
  const sound = trackOf(moov, 'soun');
  const kind = sound && !video ? 'audio' : 'video';
  if (kind === 'audio') throwRefusal(soundOnlyRefusal(policy));
  throwRefusal(sizeRefusal(kind, source.size, policy.maxBytes[kind]));

  const mdat = spans.find(({ type }) => type === 'mdat');
  if (mdat && mdat.offset < moov.offset)
    report(refusalAt('moov_not_first', moov, 'comes after the media data'));
  if (brokenTail) report(brokenTail);
  await checkTopLevel(source, spans, report);
  checkBoxes(kind === 'audio' ? withoutGaplessTag(moov) : moov, report);
  requireBox(moov, 'mvhd');
  if (!mdat) throw new Unreadable(malformed(FILE, 'has no mdat box'));

  const main = video ?? sound;
  if (!main) throw new Unreadable(malformed(moov, 'has no video track'));
  for (const trak of boxesOf(moov, 'trak')) {
    if (trak !== video && trak !== sound)
      report(refusalAt('metadata_forbidden', trak, 'is a track besides the picture and the sound'));
  }
  const rules = { policy, isInVideo: kind === 'video', mdat, report };
  if (video) checkTrack(video, rules);
  if (sound) checkTrack(sound, rules);

  const { ticks, ticksPerSecond } = mediaClockOf(main);
  const durationSecs = ticks / ticksPerSecond;
  return video
    ? { kind: 'video', ...MP4, ...displaySizeOf(video), durationSecs }
    : { kind: 'audio', ...M4A, durationSecs };
}

/** Holds only `moov` in memory, and never reads the media data. */
export async function validateMp4(
  source: ByteSource,
  { policy }: Rules,
): Promise<Verdict<AcceptedMovie>> {
  const findings = new Findings();
  try {
    return findings.conclude(await checkMp4(source, policy, findings.report));
  } catch (error) {
    return findings.concludeAfter(error);
  }
}
