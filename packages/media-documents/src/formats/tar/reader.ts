// The ustar and pax formats of POSIX, with GNU tar's long names and sparse files.
import type { ByteSource } from '@buzz/media-validation';
import { ascii, hasAscii, isAllZero, sliceOf } from '@buzz/media-validation/format';
import { damaged, LIMITS, MIB, pastLimit, type Budget } from '../../limits.ts';

export const BLOCK = 512;

/** Where each field of a header starts and ends. */
export const FIELDS = {
  name: [0, 100],
  mode: [100, 108],
  uid: [108, 116],
  gid: [116, 124],
  size: [124, 136],
  time: [136, 148],
  checksum: [148, 156],
  type: [156, 157],
  link: [157, 257],
  magic: [257, 265],
  user: [265, 297],
  group: [297, 329],
  deviceMajor: [329, 337],
  deviceMinor: [337, 345],
  prefix: [345, 500],
  sparseMap: [386, 495],
} as const;

export type Field = keyof typeof FIELDS;

export interface Entry {
  name: string;
  type: string;
  header: Uint8Array;
  /** Whole pax records, and GNU's long names by their type, that describe this entry. */
  records: { key: string; bytes: Uint8Array }[];
  longNames: Map<string, Uint8Array>;
  /** The blocks that continue a GNU sparse file's map. */
  sparseBlocks: ByteSource;
  content: ByteSource;
  isSparse: boolean;
}

const MAX_DESCRIPTION_BYTES = MIB;
/** Reading a header or a record takes about as long as unpacking this many bytes. */
const COST_OF_A_HEADER = 1024;
const COST_OF_A_RECORD = 128;
const TYPES_WITHOUT_CONTENT = '123456';

const decoder = new TextDecoder();

export const padded = (size: number): number => Math.ceil(size / BLOCK) * BLOCK;
export const isPosix = (header: Uint8Array): boolean => hasAscii(header, 257, 'ustar\0');

export function untilNul(bytes: Uint8Array): Uint8Array {
  const end = bytes.indexOf(0);
  return end === -1 ? bytes : bytes.subarray(0, end);
}

export const textOf = (header: Uint8Array, field: Field): string =>
  decoder.decode(untilNul(header.subarray(...FIELDS[field])));

export function numberOf(header: Uint8Array, field: Field): number {
  const bytes = header.subarray(...FIELDS[field]);
  // GNU tar writes large numbers in base 256.
  if (bytes[0] === 0x80) return bytes.subarray(1).reduce((value, byte) => value * 256 + byte, 0);
  return Math.max(0, Number.parseInt(ascii(bytes, 0, bytes.length), 8) || 0);
}

/** Some old writers summed the bytes as signed. */
export function checksumOf(header: Uint8Array, isSigned = false): number {
  const [start, end] = FIELDS.checksum;
  let sum = 0x20 * (end - start);
  for (let at = 0; at < BLOCK; at++) {
    const byte = at < start || at >= end ? (header[at] ?? 0) : 0;
    sum += isSigned && byte > 127 ? byte - 256 : byte;
  }
  return sum;
}

function readRecords(bytes: Uint8Array, budget: Budget): Entry['records'] {
  const records: Entry['records'] = [];
  for (let at = 0; at < bytes.length && bytes[at] !== 0;) {
    budget.spend(COST_OF_A_RECORD);
    const [start = '', length = '', key = ''] = /^(\d+) ([^=]*)/.exec(ascii(bytes, at, 40)) ?? [];
    if (Number(length) <= start.length || at + Number(length) > bytes.length)
      throw damaged('The tar archive has a damaged pax header');
    records.push({ key, bytes: bytes.slice(at, (at += Number(length))) });
  }
  return records;
}

function recordValue(records: Entry['records'], wanted: string): string | undefined {
  const bytes = records.findLast(({ key }) => key === wanted)?.bytes;
  return bytes && decoder.decode(bytes.subarray(bytes.indexOf(0x3d) + 1, -1));
}

function nameOf({
  header,
  records,
  longNames,
}: Pick<Entry, 'header' | 'records' | 'longNames'>): string {
  const long = longNames.get('L');
  const prefix = isPosix(header) ? textOf(header, 'prefix') : '';
  const short = (prefix && `${prefix}/`) + textOf(header, 'name');
  return recordValue(records, 'path') ?? (long ? decoder.decode(long) : short);
}

export async function* readTar(source: ByteSource, budget: Budget): AsyncGenerator<Entry> {
  let records: Entry['records'] = [];
  let longNames = new Map<string, Uint8Array>();
  for (let [at, count] = [0, 0]; at < source.size;) {
    budget.spend(COST_OF_A_HEADER);
    const header = await source.read(at, BLOCK);
    at += BLOCK;
    // Archives that were joined end to end have zeros between them.
    if (isAllZero(header)) continue;
    const checksum = numberOf(header, 'checksum');
    if (
      header.length < BLOCK ||
      (checksum !== checksumOf(header) && checksum !== checksumOf(header, true))
    ) {
      if (at > BLOCK && isAllZero(await source.read(at - 2 * BLOCK, BLOCK))) return;
      throw damaged(`The tar header at byte ${at - BLOCK} is damaged`);
    }

    const type = textOf(header, 'type') || '0';
    const isDescription = 'xXLK'.includes(type);
    const afterHeader = at;
    for (let goesOn = type === 'S' && header[482]; goesOn; at += BLOCK)
      goesOn = (await source.read(at, BLOCK))[504];
    const stated = isDescription ? undefined : recordValue(records, 'size');
    const size = TYPES_WITHOUT_CONTENT.includes(type)
      ? 0
      : Number(stated ?? numberOf(header, 'size'));
    if (!Number.isInteger(size) || size < 0 || at + size > source.size)
      throw damaged('The tar archive is cut short');
    const content = sliceOf(source, at, at + size);
    const sparseBlocks = sliceOf(source, afterHeader, at);
    at += padded(size);

    if (isDescription) {
      if (size > MAX_DESCRIPTION_BYTES) throw pastLimit('description of a tar member', '1 MiB');
      const bytes = await content.read(0, size);
      if ('LK'.includes(type)) longNames.set(type, untilNul(bytes).slice());
      else records = readRecords(bytes, budget);
      continue;
    }
    if (++count > LIMITS.members) throw pastLimit('archive', `${LIMITS.members} members`);
    const isSparse = type === 'S' || records.some(({ key }) => key.startsWith('GNU.sparse.'));
    const described = { header, records, longNames };
    yield { ...described, name: nameOf(described), type, sparseBlocks, content, isSparse };
    [records, longNames] = [[], new Map<string, Uint8Array>()];
  }
}
