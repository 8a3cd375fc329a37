// RFC 1952. A file is one or more members, and holds their contents end to end.
import type { ByteSource } from '@buzz/media-validation';
import { concatenate, hasAscii, sliceOf, u16le, u32le } from '@buzz/media-validation/format';
import { crc32, Inflater } from '../../containers/deflate.ts';
import {
  allowanceFor,
  damaged,
  LIMITS,
  MIB,
  pastLimit,
  unfoldsTooFar,
  type Budget,
} from '../../limits.ts';
import { replayed } from '../../sources.ts';

const [HEADER_CRC, EXTRA, NAME, COMMENT] = [2, 4, 8, 16];
const MAX_HEADER_BYTES = 128 * 1024;
const MAX_BYTES_IN_MEMORY = 32 * MIB;
const STEPS_FOR_A_MEMBER = 200;

export interface Header {
  length: number;
  time: number;
  extra?: Uint8Array;
  name?: string;
  comment?: string;
}

export interface Gzip {
  /** `body` is the compressed data, with its checksum and size. */
  members: { header: Header; body: ByteSource }[];
  content: ByteSource;
  hasTrailingData: boolean;
}

export async function readHeader(source: ByteSource, offset: number): Promise<Header | undefined> {
  const fixed = await source.read(offset, 10);
  if (!hasAscii(fixed, 0, '\x1f\x8b\x08')) return undefined;
  const flags = fixed[3] ?? 0;
  const bytes = flags === 0 ? fixed : await source.read(offset, MAX_HEADER_BYTES);
  let at = 10;
  const text = (): string => {
    const [start, end] = [at, bytes.indexOf(0, at)];
    if (end === -1) throw damaged('The gzip header is cut short');
    at = end + 1;
    return new TextDecoder().decode(bytes.subarray(start, end));
  };
  const extra = flags & EXTRA ? bytes.slice(12, (at = 12 + u16le(bytes, 10))) : undefined;
  const name = flags & NAME ? text() : undefined;
  const comment = flags & COMMENT ? text() : undefined;
  return { length: flags & HEADER_CRC ? at + 2 : at, time: u32le(fixed, 4), extra, name, comment };
}

/** Unpacks the file once, to check it and to learn its size. */
export async function readGzip(source: ByteSource, budget: Budget): Promise<Gzip> {
  const members: Gzip['members'] = [];
  let held: Uint8Array[] | undefined = [];
  let [at, size] = [0, 0];
  for (let header; (header = await readHeader(source, at));) {
    budget.step(STEPS_FOR_A_MEMBER);
    const start = at + header.length;
    const inflater = new Inflater(sliceOf(source, start, source.size));
    let crc = 0;
    for await (const piece of inflater.pieces(1024)) {
      size += piece.length;
      // Nothing states the size beforehand, so the ratio must hold all the way.
      if (size > allowanceFor(start + inflater.consumed)) throw unfoldsTooFar();
      budget.spend(piece.length);
      crc = crc32(piece, crc);
      if (size > MAX_BYTES_IN_MEMORY) held = undefined;
      held?.push(piece);
    }
    at = start + inflater.consumed + 8;
    if (at > source.size) throw damaged('The compressed data is cut short');
    if (u32le(await source.read(at - 8, 4), 0) !== crc)
      throw damaged('The gzip file fails its checksum');
    if (members.push({ header, body: sliceOf(source, start, at) }) > LIMITS.members)
      throw pastLimit('gzip file', `${LIMITS.members} members`);
  }

  async function* unpackAgain(): AsyncGenerator<Uint8Array> {
    for (const { body } of members) {
      for await (const piece of new Inflater(body).pieces()) {
        budget.spendAgain(piece.length);
        yield piece;
      }
    }
  }
  const content = held ? concatenate(held) : replayed(size, unpackAgain);
  return { members, content, hasTrailingData: at < source.size };
}
