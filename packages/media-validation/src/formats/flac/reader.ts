import { readingAhead, type ByteSource } from '../../byte-source.ts';
import { u16be, u32be, u8 } from '../../bytes.ts';
import { elementCounter } from '../../limits.ts';
import { malformed, truncated, Unreadable, type Place } from '../../refusal.ts';
import type { FileType } from '../../verdict.ts';

// RFC 9639, section 8.

export const FLAC: FileType = { mimeType: 'audio/flac', ext: 'flac' };
export const SIGNATURE = 'fLaC';

export const BLOCK_TYPES = [
  'STREAMINFO',
  'PADDING',
  'APPLICATION',
  'SEEKTABLE',
  'VORBIS_COMMENT',
  'CUESHEET',
  'PICTURE',
] as const;

export const LAST_BLOCK = 0x80;
export const STREAMINFO_BYTES = 34;

export interface Block extends Place {
  type: (typeof BLOCK_TYPES)[number] | 'unknown';
  start: number;
  end: number;
}

export interface StreamInfo {
  fields: Uint8Array;
  blockSamples: number;
  sampleRate: number;
  sampleBits: number;
  /** Zero if the encoder could not know. */
  samples: number;
}

export interface Header {
  info: StreamInfo;
  /** After STREAMINFO. */
  blocks: Block[];
  framesStart: number;
}

function readStreamInfo(fields: Uint8Array): StreamInfo {
  return {
    fields,
    blockSamples: u16be(fields, 2),
    sampleRate: u32be(fields, 10) >>> 12,
    sampleBits: ((u16be(fields, 12) >> 4) & 0x1f) + 1,
    samples: (u8(fields, 13) & 0x0f) * 2 ** 32 + u32be(fields, 14),
  };
}

export async function readHeader(file: ByteSource): Promise<Header> {
  const source = readingAhead(file, 1 << 16);
  const count = elementCounter(10_000);
  const all: Block[] = [];
  let offset = SIGNATURE.length;
  for (let isLast = false; !isLast;) {
    const header = await source.read(offset, 4);
    const type = BLOCK_TYPES[u8(header, 0) & ~LAST_BLOCK] ?? 'unknown';
    const end = offset + 4 + (u32be(header, 0) & 0xff_ffff);
    const block: Block = { element: `FLAC block ${type}`, offset, type, start: offset + 4, end };
    count(block);
    if (end > source.size) throw new Unreadable(truncated(block));
    all.push(block);
    isLast = (u8(header, 0) & LAST_BLOCK) !== 0;
    offset = end;
  }

  const [first, ...blocks] = all;
  const info = readStreamInfo(await file.read(SIGNATURE.length + 4, STREAMINFO_BYTES));
  if (
    first?.type !== 'STREAMINFO' ||
    first.end - first.start !== STREAMINFO_BYTES ||
    !info.sampleRate
  )
    throw new Unreadable(
      malformed({ element: 'FLAC data', offset: 0 }, 'does not describe any sound'),
    );
  return { info, blocks, framesStart: offset };
}
