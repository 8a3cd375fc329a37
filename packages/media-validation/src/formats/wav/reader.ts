import { readingAhead, type ByteSource } from '../../byte-source.ts';
import { hasAscii, u16le, u32le } from '../../bytes.ts';
import {
  CHUNK_HEADER_BYTES,
  readChunkHeader,
  RIFF_HEADER_BYTES,
  type RiffChunk,
} from '../../containers/riff.ts';
import { elementCounter } from '../../limits.ts';
import { malformed, Unreadable, type Place } from '../../refusal.ts';
import type { FileType } from '../../verdict.ts';

export const WAV: FileType = { mimeType: 'audio/wav', ext: 'wav' };
export const FILE: Place = { element: 'WAV data', offset: 0 };

/** Recorders that may pass 4 GiB write the last two, with their lengths in a `ds64` chunk. */
export const OPENINGS = ['RIFF', 'RF64', 'BW64'];

export interface Chunk extends RiffChunk, Place {}

const EXTENSIBLE = 0xfffe;
export const PCM = 1;
/** PCM, floating point, A-law and mu-law: what browsers play. */
const PLAIN_CODECS = new Set([PCM, 3, 6, 7]);
/** The rest of the GUID with which an extensible header names one of those, or its ambisonic kin. */
const GUID_ENDS = [
  '\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71',
  '\0\0\x21\x07\xd3\x11\x86\x44\xc8\xc1\xca\0\0\0',
];
const MAX_FMT_BYTES = 1024;

export interface Coding {
  fields: Uint8Array;
  /** In place of the codec, an extensible header has its own tag here. */
  tag: number;
  isPlain: boolean;
  /** How long `fields` has to be. */
  length: number;
  sampleRate: number;
  blockBytes: number;
}

export async function readCoding(source: ByteSource, fmt: Chunk): Promise<Coding> {
  const fields = await source.read(fmt.start, Math.min(fmt.length, MAX_FMT_BYTES));
  const tag = u16le(fields, 0);
  const [channels, sampleRate, blockBytes] = [
    u16le(fields, 2),
    u32le(fields, 4),
    u16le(fields, 12),
  ];
  if (fields.length < 16 || channels === 0 || sampleRate === 0 || blockBytes === 0)
    throw new Unreadable(malformed(fmt, 'does not describe any sound'));
  const isPlain =
    tag === EXTENSIBLE
      ? PLAIN_CODECS.has(u16le(fields, 24)) && GUID_ENDS.some((end) => hasAscii(fields, 26, end))
      : PLAIN_CODECS.has(tag);
  const plainLength = tag === EXTENSIBLE ? 40 : tag === PCM ? 16 : 18;
  const length = isPlain ? plainLength : 18 + u16le(fields, 16);
  return { fields, tag, isPlain, length, sampleRate, blockBytes };
}

const isChunkName = (type: string): boolean => /^[ -~]{4}$/.test(type);

/**
 * Gives the chunks, and where they stop. A recorder that streams, or was stopped by a flat battery,
 * leaves the length of `data` at zero or at its maximum: the sound then lasts to the file's end.
 */
export async function readChunks(file: ByteSource): Promise<{ chunks: Chunk[]; end: number }> {
  const source = readingAhead(file, 1 << 16);
  const count = elementCounter(10_000);
  const chunks: Chunk[] = [];
  const headerAt = async (offset: number): Promise<RiffChunk> =>
    readChunkHeader(await source.read(offset, CHUNK_HEADER_BYTES), 0, offset);
  let longDataLength: number | undefined;
  let offset = RIFF_HEADER_BYTES;

  while (offset + CHUNK_HEADER_BYTES <= source.size) {
    let header = await headerAt(offset);
    // Some writers leave out the byte that pads a chunk of odd length.
    const unpadded = chunks.at(-1)?.end ?? offset;
    if (!isChunkName(header.type) && unpadded < offset) header = await headerAt(unpadded);
    if (!isChunkName(header.type)) break;
    const place = { element: `WAV chunk ${header.type.trimEnd()}`, offset: header.start - 8 };
    count(place);
    if (header.type === 'ds64') {
      const lengths = await source.read(header.start, 16);
      longDataLength = u32le(lengths, 8) + u32le(lengths, 12) * 2 ** 32;
    }
    if (header.type === 'data') {
      const stated = header.length === 0xffff_ffff ? (longDataLength ?? Infinity) : header.length;
      const after = stated === 0 ? await headerAt(header.start) : undefined;
      const isUnset = after && !(isChunkName(after.type) && after.end <= source.size);
      const end = Math.min(source.size, isUnset ? Infinity : header.start + stated);
      header = { ...header, end, next: end + ((end - header.start) % 2) };
    }
    chunks.push({ ...header, ...place });
    offset = header.next;
  }
  return { chunks, end: offset };
}

export function requireChunk(chunks: readonly Chunk[], type: string): Chunk {
  const chunk = chunks.find((each) => each.type === type);
  if (!chunk) throw new Unreadable(malformed(FILE, `has no ${type.trimEnd()} chunk`));
  return chunk;
}
