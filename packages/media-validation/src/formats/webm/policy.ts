import { OPUS } from '../../audio/xiph.ts';
import type { ByteSource } from '../../byte-source.ts';
import { hasAscii } from '../../bytes.ts';
import { childOf, floatOf, placeOf, type Element } from '../../containers/ebml.ts';
import {
  checkLength,
  malformed,
  metadata,
  refusal,
  repeated,
  trailingData,
  unexpected,
  Unreadable,
  type Report,
} from '../../refusal.ts';
import { verdictOf, type AcceptedAudio, type FileType, type Verdict } from '../../verdict.ts';
import { ID, STORED, type Allowlist } from './elements.ts';
import {
  blockCounter,
  blocksIn,
  FILE,
  holdsElements,
  isOpusAlone,
  judgeChildren,
  numberIn,
  readElement,
  readLayout,
  readPart,
  tracksIn,
  type Track,
} from './reader.ts';

export const WEBM_SOUND: FileType = { mimeType: 'audio/webm', ext: 'webm' };

/** Nanoseconds to a tick, unless the file says otherwise. */
export const DEFAULT_SCALE = 1_000_000;

function checkElement(parent: Element, allowlist: Allowlist, report: Report): void {
  for (const [child, rule] of judgeChildren(parent, allowlist)) {
    if (!rule) report(metadata(placeOf(child)));
    else if (holdsElements(rule)) checkElement(child, rule, report);
  }
}

function checkOpusHeader({ entry }: Track, report: Report): void {
  const header = childOf(entry, ID.codecPrivate);
  if (!header) return;
  if (!hasAscii(header.body, 0, OPUS.signature)) report(metadata(placeOf(header)));
  else checkLength(placeOf(header), header.body.length, OPUS.headerLength(header.body), report);
}

export const validateWebm = (source: ByteSource): Promise<Verdict<AcceptedAudio>> =>
  verdictOf(async (report) => {
    const layout = await readLayout(source);
    const tracks = tracksIn(await readPart(source, layout, ID.tracks));
    const [track] = tracks;
    if (!track || !isOpusAlone(tracks.slice(0, 1)))
      throw new Unreadable(refusal('unsupported_codec', 'The sound of the WebM file is not Opus'));
    checkOpusHeader(track, report);

    const allowlists: Partial<Record<number, Allowlist>> = STORED;
    const seen = new Set<number>();
    const count = blockCounter();
    let blocks = 0;
    for (const part of [layout.header, ...layout.parts]) {
      const allowlist = allowlists[part.id];
      if (!allowlist) report(metadata(placeOf(part)));
      else if (seen.has(part.id) && part.id !== ID.cluster) report(repeated(placeOf(part)));
      else {
        seen.add(part.id);
        const element = await readElement(source, part);
        checkElement(element, allowlist, report);
        for (const block of part.id === ID.cluster ? blocksIn(element, count) : []) {
          if (block.track === track.number) blocks++;
          else report(metadata(placeOf(block.element)));
        }
      }
    }
    if (layout.end < source.size) report(trailingData(layout.end));
    else if (layout.segment.end !== source.size)
      report(unexpected(FILE, 'does not state its length'));
    if (blocks === 0) report(malformed(FILE, 'holds no sound'));

    const info = await readPart(source, layout, ID.info);
    const ticks = floatOf(childOf(info, ID.duration)?.body ?? new Uint8Array());
    const durationSecs = (ticks * (numberIn(info, ID.timestampScale) ?? DEFAULT_SCALE)) / 1e9;
    if (!(durationSecs > 0 && durationSecs < Infinity))
      report(unexpected(placeOf(info), 'gives no duration'));
    return { kind: 'audio', ...WEBM_SOUND, durationSecs };
  });
