import type { ByteSource } from '../../byte-source.ts';
import { hasAscii, isAllZero, u32le } from '../../bytes.ts';
import {
  checkLength,
  malformed,
  metadata,
  misplaced,
  refusal,
  repeated,
  trailingData,
  unexpected,
  Unreadable,
} from '../../refusal.ts';
import { verdictOf, type AcceptedAudio, type Verdict } from '../../verdict.ts';
import { FILE, readChunks, readCoding, requireChunk, WAV } from './reader.ts';

/** In this order. `fact` holds the number of samples. */
const CHUNKS = ['fmt ', 'fact', 'data'];

export const validateWav = (source: ByteSource): Promise<Verdict<AcceptedAudio>> =>
  verdictOf(async (report) => {
    const header = await source.read(0, 8);
    if (!hasAscii(header, 0, 'RIFF')) throw new Unreadable(metadata(FILE));
    const { chunks, end } = await readChunks(source);
    let previous = -1;
    for (const chunk of chunks) {
      const rank = CHUNKS.indexOf(chunk.type);
      if (rank === -1) report(metadata(chunk));
      else if (rank <= previous) report(rank === previous ? repeated(chunk) : misplaced(chunk));
      if (chunk.type === 'fact') checkLength(chunk, chunk.length, 4, report);
      previous = Math.max(previous, rank);
    }

    const [fmt, data] = [requireChunk(chunks, 'fmt '), requireChunk(chunks, 'data')];
    const { fields, isPlain, length, sampleRate, blockBytes } = await readCoding(source, fmt);
    if (!isPlain) throw new Unreadable(refusal('unsupported_codec', 'The WAV file is compressed'));
    // Writers differ on whether a header without an extension says that it has none.
    const saysNone = fmt.length === 18 && isAllZero(fields.subarray(16));
    if (length > 18 || !(saysNone || fmt.length === 16))
      checkLength(fmt, fmt.length, length === 18 ? 16 : length, report);

    if (end < source.size) report(trailingData(end));
    else if (u32le(header, 4) + 8 !== source.size || data.start + data.length !== data.end)
      report(unexpected(FILE, 'is not as long as it says'));
    if (!isAllZero(await source.read(data.end, data.next - data.end))) report(metadata(data));
    if (data.end - data.start < blockBytes) report(malformed(data, 'holds no sound'));
    const durationSecs = Math.floor((data.end - data.start) / blockBytes) / sampleRate;
    return { kind: 'audio', ...WAV, durationSecs };
  });
