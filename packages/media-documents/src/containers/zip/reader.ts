// PKWARE's APPNOTE.TXT, sections 4.3 to 4.6.
import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { hasAscii, readTail, sliceOf, u16le, u32le } from '@buzz/media-validation/format';
import { cannotClean, damaged, LIMITS, MIB, pastLimit, type Budget } from '../../limits.ts';
import { buffered, replayed } from '../../sources.ts';
import { crc32, Inflater } from '../deflate.ts';

export const STORED = 0;
export const DEFLATED = 8;
export const ZIP64_FIELD = 0x0001;
export const UNICODE_NAME_FIELD = 0x7075;
export const SEE_ZIP64 = 0xffffffff;

export interface Member {
  /** For rules and messages. `rawName` is what is written. */
  name: string;
  rawName: Uint8Array;
  /** The extra field that spells the name in UTF-8, where `rawName` is in an older character set. */
  unicodeName: Uint8Array | undefined;
  /** The system that `attributes` belong to. */
  host: number;
  attributes: number;
  flags: number;
  method: number;
  crc: number;
  size: number;
  packedSize: number;
  headerOffset: number;
  dosTime: number;
  hasOwner: boolean;
  hasComment: boolean;
}

export interface Zip {
  source: ByteSource;
  members: Member[];
  comment: Uint8Array;
}

const STEPS_FOR_A_MEMBER = 150;
const END_BYTES = 22;
const MAX_DIRECTORY_BYTES = 64 * MIB;
const OWNER_FIELDS = [0x000d, 0x5855, 0x7855, 0x7875];
const MAX_BYTES_IN_MEMORY = 32 * MIB;

const decoder = new TextDecoder();
const u64le = (bytes: Uint8Array, at: number): number =>
  u32le(bytes, at) + u32le(bytes, at + 4) * 2 ** 32;

export const isFolder = ({ name }: Member): boolean => name.endsWith('/');
export const isEncrypted = ({ flags }: Member): boolean => (flags & 1) === 1;

async function readEnd(
  source: ByteSource,
): Promise<{ start: number; length: number; count: number; comment: Uint8Array }> {
  const tail = await readTail(source, 20 + END_BYTES + 0xffff);
  let at = tail.length - END_BYTES;
  while (at >= 0 && !hasAscii(tail, at, 'PK\x05\x06')) at -= 1;
  if (at < 0) throw damaged('The ZIP archive is cut short: it has no directory');
  const comment = tail.subarray(at + END_BYTES);
  if (hasAscii(tail, at - 20, 'PK\x06\x07')) {
    const end = await source.read(Math.min(u64le(tail, at - 12), source.size), 56);
    if (hasAscii(end, 0, 'PK\x06\x06'))
      return { count: u64le(end, 32), length: u64le(end, 40), start: u64le(end, 48), comment };
  }
  if (u16le(tail, at + 6) !== 0) throw cannotClean('The file is one piece of a split ZIP archive');
  const [count, length] = [u16le(tail, at + 10), u32le(tail, at + 12)];
  return { count, length, start: u32le(tail, at + 16), comment };
}

function readFields(extra: Uint8Array): Map<number, Uint8Array> {
  const fields = new Map<number, Uint8Array>();
  for (let at = 0; at + 4 <= extra.length; at += 4 + u16le(extra, at + 2))
    fields.set(u16le(extra, at), extra.subarray(at + 4, at + 4 + u16le(extra, at + 2)));
  return fields;
}

function readMember(entry: Uint8Array): Member {
  const nameEnd = 46 + u16le(entry, 28);
  const rawName = entry.subarray(46, nameEnd);
  const fields = readFields(entry.subarray(nameEnd, nameEnd + u16le(entry, 30)));
  const wide = fields.get(ZIP64_FIELD);
  let wideAt = -8;
  const widened = (at: number): number =>
    wide && u32le(entry, at) === SEE_ZIP64 ? u64le(wide, (wideAt += 8)) : u32le(entry, at);
  const unicode = fields.get(UNICODE_NAME_FIELD);
  const unicodeName = unicode && u32le(unicode, 1) === crc32(rawName) ? unicode : undefined;
  return {
    name: decoder.decode(unicodeName?.subarray(5) ?? rawName).replaceAll('\\', '/'),
    rawName,
    unicodeName,
    host: entry[5] ?? 0,
    attributes: u32le(entry, 38),
    flags: u16le(entry, 8),
    method: u16le(entry, 10),
    crc: u32le(entry, 16),
    size: widened(24),
    packedSize: widened(20),
    headerOffset: widened(42),
    dosTime: u32le(entry, 12),
    hasOwner: OWNER_FIELDS.some((field) => fields.has(field)),
    hasComment: u16le(entry, 32) > 0,
  };
}

/** Reads the directory, and pays for all that the members claim to hold. */
export async function readZip(source: ByteSource, budget: Budget): Promise<Zip> {
  const { start, length, count, comment } = await readEnd(source);
  const tooMany = (): Error => pastLimit('archive', `${LIMITS.members} members`);
  if (start + length > source.size) throw damaged('The directory of the ZIP archive is damaged');
  if (count > LIMITS.members || length > MAX_DIRECTORY_BYTES) throw tooMany();

  const directory = await source.read(start, length);
  const members: Member[] = [];
  let [at, packedBytes] = [0, 0];
  while (hasAscii(directory, at, 'PK\x01\x02')) {
    const lengths =
      u16le(directory, at + 28) + u16le(directory, at + 30) + u16le(directory, at + 32);
    const member = readMember(directory.subarray(at, (at += 46 + lengths)));
    if (members.push(member) > LIMITS.members) throw tooMany();
    budget.spend(member.size);
    budget.step(STEPS_FOR_A_MEMBER);
    packedBytes += 30 + member.rawName.length + member.packedSize;
  }
  // Writers without ZIP64 let the count wrap around.
  if (at > length || members.length % 2 ** 16 !== count % 2 ** 16)
    throw damaged('The directory of the ZIP archive is damaged');
  if (packedBytes > source.size) throw damaged('Members of the ZIP archive overlap');
  return { source: buffered(source), members, comment };
}

export async function packedContent({ source }: Zip, member: Member): Promise<ByteSource> {
  const header = await source.read(Math.min(member.headerOffset, source.size), 30);
  const start = member.headerOffset + 30 + u16le(header, 26) + u16le(header, 28);
  if (!hasAscii(header, 0, 'PK\x03\x04') || start + member.packedSize > source.size)
    throw damaged('The member is not where the directory says');
  return sliceOf(source, start, start + member.packedSize);
}

async function* checkedPieces(packed: ByteSource, member: Member): AsyncGenerator<Uint8Array> {
  let [size, crc] = [0, 0];
  for await (const piece of new Inflater(packed).pieces(member.size)) {
    size += piece.length;
    crc = crc32(piece, crc);
    if (size > member.size || (size === member.size && crc !== member.crc)) break;
    yield piece;
  }
  if (size !== member.size || crc !== member.crc)
    throw damaged('The member does not have the size and checksum that the directory gives');
}

export async function contentOf(zip: Zip, member: Member, budget: Budget): Promise<ByteSource> {
  if (isEncrypted(member)) throw cannotClean('The member is encrypted, and others are not');
  const packed = await packedContent(zip, member);
  if (member.size === 0) return toByteSource(new Uint8Array());
  if (member.method === STORED) {
    if (packed.size !== member.size) throw damaged('The member has two different sizes');
    return packed;
  }
  if (member.method !== DEFLATED)
    throw cannotClean(`The member is packed by a method that we cannot open (${member.method})`);
  if (member.size > MAX_BYTES_IN_MEMORY) {
    return replayed(member.size, async function* () {
      for await (const piece of checkedPieces(packed, member)) {
        budget.spendAgain(piece.length);
        yield piece;
      }
    });
  }
  const content = new Uint8Array(member.size);
  let at = 0;
  for await (const piece of checkedPieces(packed, member)) {
    content.set(piece, at);
    at += piece.length;
  }
  return toByteSource(content);
}
