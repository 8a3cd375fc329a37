import { everyPiece, type ByteSource } from '../../byte-source.ts';
import { ascii, hasAscii, haveSameBytes, isAllZero } from '../../bytes.ts';
import { asU32le, join } from '../../join.ts';
import { metadata, trailingData, Unreadable } from '../../refusal.ts';
import { verdictOf, type AcceptedAudio, type Verdict } from '../../verdict.ts';
import { readLastFrame, startsFrame } from './frames.ts';
import { FLAC, readHeader, SIGNATURE, type Block } from './reader.ts';

/** The one comment that changes how the sound plays: which speaker each channel is for. */
export const SPEAKERS = 'WAVEFORMATEXTENSIBLE_CHANNEL_MASK';

export function speakersComment(mask: number): Uint8Array {
  const comment = `${SPEAKERS}=0x${mask.toString(16).toUpperCase().padStart(8, '0')}`;
  return join([asU32le(0), asU32le(1), asU32le(comment.length), comment]);
}

async function isAllowed(source: ByteSource, block: Block): Promise<boolean> {
  if (block.type === 'PADDING') return everyPiece(source, block, isAllZero);
  if (block.type !== 'VORBIS_COMMENT' || block.end - block.start > 64) return false;
  const comments = await source.read(block.start, block.end - block.start);
  const mask = Number.parseInt(ascii(comments, comments.length - 8, 8), 16) || 0;
  return haveSameBytes(comments, speakersComment(mask));
}

export const validateFlac = (source: ByteSource): Promise<Verdict<AcceptedAudio>> =>
  verdictOf(async (report) => {
    if (!hasAscii(await source.read(0, 4), 0, SIGNATURE))
      throw new Unreadable(metadata({ element: 'ID3 tag', offset: 0 }));
    const header = await readHeader(source);
    const { info, blocks, framesStart } = header;
    const seen = new Set<string>();
    for (const block of blocks) {
      if (seen.has(block.type) || !(await isAllowed(source, block))) report(metadata(block));
      seen.add(block.type);
    }
    const last = await readLastFrame(source, header);
    if (!startsFrame(await source.read(framesStart, 2), 0))
      report(metadata({ element: 'data before the first FLAC frame', offset: framesStart }));
    if (last.end < source.size) report(trailingData(last.end));
    const samples = Math.min(info.samples || Infinity, last.samples);
    return { kind: 'audio', ...FLAC, durationSecs: samples / info.sampleRate };
  });
