// The ustar and pax formats of POSIX, with GNU tar's long names and sparse files.
import type { ByteSource } from '@buzz/media-validation';
import { ascii, isAllZero, sliceOf } from '@buzz/media-validation/format';
import { damaged, LIMITS, MIB, pastLimit, type Budget } from '../../limits.ts';
import { buffered } from '../../sources.ts';
import { BLOCK, isHeader, isPosix, numberOf, padded, textOf, untilNul } from './header.ts';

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
const STEPS_FOR_A_HEADER = 100;
const STEPS_FOR_A_RECORD = 4;
const TYPES_WITHOUT_CONTENT = '123456';

const decoder = new TextDecoder();

function readRecords(bytes: Uint8Array, budget: Budget): Entry['records'] {
  const records: Entry['records'] = [];
  for (let at = 0; at < bytes.length && bytes[at] !== 0;) {
    budget.step(STEPS_FOR_A_RECORD);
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

export async function* readTar(file: ByteSource, budget: Budget): AsyncGenerator<Entry> {
  const source = buffered(file);
  let records: Entry['records'] = [];
  let longNames = new Map<string, Uint8Array>();
  for (let [at, count] = [0, 0]; at < source.size;) {
    const header = await source.read(at, BLOCK);
    at += BLOCK;
    // Archives that were joined end to end have zeros between them.
    if (isAllZero(header)) {
      budget.step(8);
      continue;
    }
    budget.step(STEPS_FOR_A_HEADER);
    if (!isHeader(header)) {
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
    const name = nameOf({ header, records, longNames });
    yield { header, records, longNames, name, type, sparseBlocks, content, isSparse };
    [records, longNames] = [[], new Map<string, Uint8Array>()];
  }
}
