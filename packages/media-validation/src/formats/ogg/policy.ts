import { id3Length } from '../../audio/id3.ts';
import type { ByteSource } from '../../byte-source.ts';
import { haveSameBytes } from '../../bytes.ts';
import {
  checkLength,
  malformed,
  metadata,
  trailingData,
  unexpected,
  Unreadable,
  type Report,
} from '../../refusal.ts';
import { verdictOf, type AcceptedAudio, type Verdict } from '../../verdict.ts';
import { FLAGS } from './pages.ts';
import { OGG, readItems, type Stream } from './reader.ts';

/** More than a page can hold. A first page past this is from a broadcast that was joined late. */
const MAX_PAGE_SAMPLES = 255 * 8192;

interface Clock {
  sampleRate: number;
  start: number;
  end?: number;
}

function checkHeaders(stream: Stream, report: Report): Clock {
  const { codec, packets } = stream;
  const [header = new Uint8Array(), comments = new Uint8Array()] = packets;
  checkLength(stream, header.length, codec.headerLength(header), report);
  if (!haveSameBytes(comments, codec.noComments))
    report(metadata({ ...stream, element: `${codec.name} comment header` }));
  const sampleRate = codec.sampleRate(header);
  if (sampleRate === 0) throw new Unreadable(malformed(stream, 'gives no sample rate'));
  return { sampleRate, start: codec.skippedSamples(header) };
}

export const validateOgg = (source: ByteSource): Promise<Verdict<AcceptedAudio>> =>
  verdictOf(async (report) => {
    if (id3Length(await source.read(0, 10)) > 0)
      throw new Unreadable(metadata({ element: 'ID3 tag', offset: 0 }));
    const clocks: Clock[] = [];
    let ext: string | undefined;
    let [end, sequence] = [0, 0];
    for await (const item of readItems(source)) {
      const { page } = item;
      end = page.offset + page.bytes.length;
      if (item.kind === 'index') {
        report(metadata({ ...page, element: 'Ogg Skeleton page' }));
        continue;
      }
      sequence = page.flags & FLAGS.first ? 0 : sequence + 1;
      if (page.sequence !== sequence) report(unexpected(page, 'is out of order'));
      if (page.flags > 7) report(unexpected(page, 'has unknown flags'));
      sequence = page.sequence;
      if (item.kind === 'headers') {
        clocks.push(checkHeaders(item.stream, report));
        ext ??= item.stream.codec.ext;
      }
      const clock = clocks.at(-1);
      if (item.kind !== 'sound' || !clock || page.granule < 0) continue;
      if (clock.end === undefined && page.granule > MAX_PAGE_SAMPLES) clock.start = page.granule;
      clock.end = page.granule;
    }
    if (end < source.size) report(trailingData(end));
    if (clocks.every((clock) => clock.end === undefined))
      report(malformed({ element: 'Ogg data', offset: 0 }, 'holds no sound'));
    const durationSecs = clocks.reduce(
      (sum, clock) => sum + Math.max(0, (clock.end ?? 0) - clock.start) / clock.sampleRate,
      0,
    );
    return { kind: 'audio', ...OGG, ext: ext ?? OGG.ext, durationSecs };
  });
