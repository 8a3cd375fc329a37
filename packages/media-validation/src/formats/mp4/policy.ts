import { everyPiece, type ByteSource } from '../../byte-source.ts';
import { isAllZero } from '../../bytes.ts';
import {
  checkLength,
  malformed,
  metadata,
  misplaced,
  refusal,
  refusalAt,
  repeated,
  Unreadable,
  type Refusal,
  type Report,
} from '../../refusal.ts';
import { Findings, refused, type AcceptedVideo, type Verdict } from '../../verdict.ts';
import { checkBoxes, isKnownBox, PADDING_BOXES } from './allowlist.ts';
import { boxesOf, readTopLevel, readTree, requireBox, type Box, type BoxSpan } from './reader.ts';
import { checkTrack } from './track-policy.ts';
import { displaySizeOf, handlerOf, mediaClockOf } from './tracks.ts';

const MAX_BRANDS = 32;
export const FILE = { element: 'MP4 data', offset: 0 };

export const audioOnly = (): Refusal =>
  refusal('unsupported_audio', 'The file is M4A audio (audio/mp4)');

interface Layout {
  spans: BoxSpan[];
  moov: Box;
  /** Why the boxes stop before the file does. Vendors append data that is not a box. */
  brokenTail?: Refusal | undefined;
}

async function readLayout(source: ByteSource): Promise<Layout> {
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

async function checkMp4(
  source: ByteSource,
  { spans, moov, brokenTail }: Layout,
  report: Report,
): Promise<AcceptedVideo> {
  const mdat = spans.find(({ type }) => type === 'mdat');
  if (mdat && mdat.offset < moov.offset)
    report(refusalAt('moov_not_first', moov, 'comes after the media data'));
  if (brokenTail) report(brokenTail);
  await checkTopLevel(source, spans, report);
  checkBoxes(moov, report);
  requireBox(moov, 'mvhd');
  if (!mdat) throw new Unreadable(malformed(FILE, 'has no mdat box'));

  const video = trackOf(moov, 'vide');
  const sound = trackOf(moov, 'soun');
  if (!video) throw new Unreadable(malformed(moov, 'has no video track'));
  for (const trak of boxesOf(moov, 'trak')) {
    if (trak !== video && trak !== sound) {
      report(refusalAt('metadata_forbidden', trak, 'is a track besides the picture and the sound'));
    }
  }
  checkTrack(video, mdat, report);
  if (sound) checkTrack(sound, mdat, report);

  const { ticks, ticksPerSecond } = mediaClockOf(video);
  return {
    kind: 'video',
    mimeType: 'video/mp4',
    ext: 'mp4',
    ...displaySizeOf(video),
    durationSecs: ticks / ticksPerSecond,
  };
}

function trackOf(moov: Box, handler: string): Box | undefined {
  return moov.children.find((box) => box.type === 'trak' && handlerOf(box) === handler);
}

/** Holds only `moov` in memory, and never reads the media data. */
export async function validateMp4(source: ByteSource): Promise<Verdict<AcceptedVideo>> {
  const findings = new Findings();
  try {
    const layout = await readLayout(source);
    if (trackOf(layout.moov, 'soun') && !trackOf(layout.moov, 'vide')) {
      return refused(audioOnly());
    }
    return findings.conclude(await checkMp4(source, layout, findings.report));
  } catch (error) {
    return findings.concludeAfter(error);
  }
}
