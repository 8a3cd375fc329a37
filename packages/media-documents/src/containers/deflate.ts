import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { concatenate, join } from '@buzz/media-validation/format';
import CRC32 from 'crc-32';
import {
  Deflate,
  Z_BUF_ERROR,
  Z_FINISH,
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  Z_SYNC_FLUSH,
  zlibInflate,
  zlibInflateInit2,
  ZStream,
} from 'pako';
import { damaged, MIB } from '../limits.ts';
import { deferrer } from '../sources.ts';

const RAW = -15;

const MAX_PIECE_BYTES = 256 * 1024;

export const crc32 = (bytes: Uint8Array, previous = 0): number => CRC32.buf(bytes, previous) >>> 0;

/** Unpacks raw deflate data (RFC 1951) in small pieces, so that a bomb can be stopped between two. */
export class Inflater {
  readonly #source: ByteSource;
  readonly #stream = new ZStream();

  constructor(source: ByteSource) {
    this.#source = source;
    zlibInflateInit2(this.#stream, RAW);
  }

  /** How much of the source has been used. At the end, that is the length of the deflate data. */
  get consumed(): number {
    return this.#stream.total_in;
  }

  async *pieces(expectedSize = 4 * this.#source.size): AsyncGenerator<Uint8Array> {
    const stream = this.#stream;
    let room = Math.min(expectedSize + 1, MAX_PIECE_BYTES);
    for (let status: number = Z_OK; status !== Z_STREAM_END;) {
      if (stream.avail_in === 0) {
        stream.input = await this.#source.read(stream.total_in, Math.max(room, 1024));
        [stream.next_in, stream.avail_in] = [0, stream.input.length];
      }
      [stream.output, stream.next_out, stream.avail_out] = [new Uint8Array(room), 0, room];
      status = zlibInflate(stream, Z_NO_FLUSH);
      if (stream.next_out > 0) yield stream.output.subarray(0, stream.next_out);
      if (status !== Z_OK && status !== Z_STREAM_END)
        throw damaged(`The compressed data is ${status === Z_BUF_ERROR ? 'cut short' : 'damaged'}`);
      room = Math.min(4 * room, MAX_PIECE_BYTES);
    }
  }
}

const SAMPLES = 4096;

/** Photos and video do not shrink, and trying takes twenty times as long as storing them. */
function looksCompressed(bytes: Uint8Array): boolean {
  if (bytes.length < 4 * SAMPLES) return false;
  const counts = new Uint16Array(256);
  for (let sample = 0; sample < SAMPLES; sample++) {
    const byte = bytes[Math.floor((sample * bytes.length) / SAMPLES)] ?? 0;
    counts[byte] = (counts[byte] ?? 0) + 1;
  }
  const bits = counts.reduce((sum, n) => (n ? sum - n * Math.log2(n / SAMPLES) : sum), 0);
  return bits / SAMPLES > 7.7;
}

function deflatePiece(piece: Uint8Array, isLast: boolean): Uint8Array {
  const level = looksCompressed(piece) ? 0 : 4;
  // The tables of a full-sized compressor cost more than a small part takes to compress.
  const size = piece.length < 8192 ? { windowBits: 13, memLevel: 5, chunkSize: 8192 } : {};
  const deflate = new Deflate({ raw: true, level, ...size });
  const output: Uint8Array[] = [];
  deflate.onData = (chunk) => void output.push(chunk);
  deflate.push(piece, isLast ? Z_FINISH : Z_SYNC_FLUSH);
  return join(output);
}

const MAX_HELD_BYTES = 112 * MIB;

/**
 * Packs each mebibyte by itself. What does not fit in memory is then packed again, to the same
 * bytes, when it is read.
 */
export async function deflated(source: ByteSource): Promise<{ packed: ByteSource; crc: number }> {
  const defer = deferrer();
  const pieces: (Uint8Array | ByteSource)[] = [];
  let [crc, size] = [0, 0];
  for (let at = 0; at === 0 || at < source.size; at += MIB) {
    const isLast = at + MIB >= source.size;
    const plain = await source.read(at, MIB);
    const packed = deflatePiece(plain, isLast);
    crc = crc32(plain, crc);
    size += packed.length;
    pieces.push(size <= MAX_HELD_BYTES ? packed : defer(packed.length, packer(source, at, isLast)));
  }
  return { packed: concatenate(pieces), crc };
}

const packer = (source: ByteSource, at: number, isLast: boolean) => async (): Promise<ByteSource> =>
  toByteSource(deflatePiece(await source.read(at, MIB), isLast));
