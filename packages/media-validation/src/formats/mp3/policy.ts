import { id3Length } from '../../audio/id3.ts';
import type { ByteSource } from '../../byte-source.ts';
import { ascii, hasAscii, haveSameBytes } from '../../bytes.ts';
import { metadata } from '../../refusal.ts';
import { verdictOf, type AcceptedAudio, type Verdict } from '../../verdict.ts';
import { itunesTagOf, readInfoFrame } from './gapless.ts';
import { MP3, readLayout } from './reader.ts';

export const MAX_FRAME_BYTES = 4096;

/** Our own tag with iTunes' gapless numbers is the only one that may stay. */
export function isPlainTag(tag: Uint8Array): boolean {
  const plain = itunesTagOf(ascii(tag, 0, 256));
  return plain !== undefined && haveSameBytes(tag, plain);
}

function nameOfStray(bytes: Uint8Array): string {
  if (id3Length(bytes) > 0 || hasAscii(bytes, 0, 'TAG')) return 'ID3 tag';
  return hasAscii(bytes, 0, 'APETAGEX') ? 'APE tag' : 'data between MP3 frames';
}

export const validateMp3 = (source: ByteSource): Promise<Verdict<AcceptedAudio>> =>
  verdictOf(async (report) => {
    const { runs, seconds } = await readLayout(source);
    let offset = 0;
    for (const { start, end } of [...runs, { start: source.size, end: source.size }]) {
      const stray = await source.read(offset, Math.min(start - offset, MAX_FRAME_BYTES));
      if (stray.length > 0 && !(offset === 0 && isPlainTag(stray)))
        report(metadata({ element: nameOfStray(stray), offset }));
      offset = end;
    }

    const first = await source.read(runs[0].start, MAX_FRAME_BYTES);
    const info = readInfoFrame(first);
    if (info && !haveSameBytes(first.subarray(0, info.length), info.plain))
      report(metadata({ element: "MP3 encoder's header", offset: runs[0].start }));
    const silence = info ? (info.samples + info.addedSamples) / info.sampleRate : 0;
    return { kind: 'audio', ...MP3, durationSecs: Math.max(0, seconds - silence) };
  });
