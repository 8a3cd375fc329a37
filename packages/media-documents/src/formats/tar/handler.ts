import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { concatenate, join, readAll } from '@buzz/media-validation/format';
import { isSealed, isSystemFile, leaveWhole, remarkOnMembers } from '../../archives.ts';
import type { Job } from '../../job.ts';
import { MIB } from '../../limits.ts';
import { deferrer } from '../../sources.ts';
import {
  BLOCK,
  checksumOf,
  FIELDS,
  isPosix,
  numberOf,
  padded,
  textOf,
  untilNul,
  type Field,
} from './header.ts';
import { readTar, type Entry } from './reader.ts';

/** 1 January 1980. GNU tar warns of a time of zero. */
const NO_TIME = 315_532_800;
const KEPT_RECORD = /^(?:path|linkpath|hdrcharset|GNU\.sparse\.\w+)$/;
/** Global pax headers, as with the commit id that Git writes, and volume labels. */
const LABEL_TYPES = 'gV';
const MAX_BYTES_IN_MEMORY = 32 * MIB;
const ZEROS = new Uint8Array(2 * BLOCK);

function setNumber(header: Uint8Array, field: Field, value: number): void {
  const [start, end] = FIELDS[field];
  const digits = value.toString(8).padStart(end - start - 1, '0');
  if (digits.length < end - start) return header.set(join([digits]), start);
  header[start] = 0x80;
  for (let at = end - 1, rest = value; at > start; at--, rest = Math.floor(rest / 256))
    header[at] = rest % 256;
}

/** A header with the model's name, type, mode and link, and no owner or time. */
function headerLike(model: Uint8Array, size: number): Uint8Array {
  const header = new Uint8Array(BLOCK);
  const copy = (field: Field, trim = untilNul): void =>
    header.set(trim(model.subarray(...FIELDS[field])), FIELDS[field][0]);
  for (const field of ['name', 'type', 'link'] as const) copy(field);
  copy('magic', (bytes) => bytes);
  if (isPosix(model)) copy('prefix');
  if (textOf(model, 'type') === 'S') copy('sparseMap', (bytes) => bytes);
  for (const field of ['mode', 'deviceMajor', 'deviceMinor'] as const)
    setNumber(header, field, numberOf(model, field));
  setNumber(header, 'uid', 0);
  setNumber(header, 'gid', 0);
  setNumber(header, 'time', NO_TIME);
  setNumber(header, 'size', size);
  header.set(join([checksumOf(header).toString(8).padStart(6, '0'), '\0 ']), FIELDS.checksum[0]);
  return header;
}

const paddingFor = (size: number): Uint8Array => ZEROS.subarray(0, padded(size) - size);

function description(type: string, body: Uint8Array): Uint8Array[] {
  const model = new Uint8Array(BLOCK);
  model.set(join([type === 'x' ? '././@PaxHeader' : '././@LongLink']));
  model.set(join([type]), FIELDS.type[0]);
  model.set(join([type === 'x' ? 'ustar\x0000' : 'ustar  ']), FIELDS.magic[0]);
  return [headerLike(model, body.length), body, paddingFor(body.length)];
}

function headersOf({ header, records, longNames }: Entry, size: number): Uint8Array {
  const kept = records.filter(({ key }) => KEPT_RECORD.test(key)).map(({ bytes }) => bytes);
  return join([
    ...(kept.length > 0 ? description('x', join(kept)) : []),
    ...[...longNames].flatMap(([type, name]) => description(type, join([name, '\0']))),
    headerLike(header, size),
  ]);
}

function noteHeader({ header, records }: Entry, job: Job): void {
  const owner = textOf(header, 'user') || textOf(header, 'group');
  if (owner || numberOf(header, 'uid') || numberOf(header, 'gid')) job.note('author', owner);
  if (numberOf(header, 'time') !== NO_TIME) job.note('time');
  if (records.some(({ key }) => !KEPT_RECORD.test(key))) job.note('other');
}

/** A cleaner reads back and forth, which is slow in the middle of a tar.gz. */
const atHand = async (content: ByteSource): Promise<ByteSource> =>
  content.size > MAX_BYTES_IN_MEMORY ? content : toByteSource(await readAll(content));

export async function clean(source: ByteSource, job: Job): Promise<ByteSource> {
  const names: string[] = [];
  for await (const { name } of readTar(source, job.budget)) names.push(name);
  if (isSealed(names)) return leaveWhole(source, () => search(source, job));
  remarkOnMembers(names, job);

  const defer = deferrer();
  const remake = (name: string, content: ByteSource) => async (): Promise<ByteSource> =>
    job.again(name).clean(await atHand(content));
  const pieces: (Uint8Array | ByteSource)[] = [];
  for await (const entry of readTar(source, job.budget)) {
    const { name, content } = entry;
    if (LABEL_TYPES.includes(entry.type)) {
      job.note('other');
      continue;
    }
    if (await isSystemFile(name, () => Promise.resolve(content))) {
      job.note('system_files');
      continue;
    }
    noteHeader(entry, job);
    let written = content;
    if (!entry.isSparse) {
      const original = await atHand(content);
      const cleaned = await job.within(name, (inner) => inner.clean(original));
      if (cleaned !== original)
        written = job.budget.hold(content.size)
          ? cleaned
          : defer(cleaned.size, remake(name, content));
    }
    const pending = [entry.sparseBlocks, written, toByteSource(paddingFor(written.size))];
    pieces.push(headersOf(entry, written.size), ...pending.filter(({ size }) => size > 0));
  }
  return concatenate([...pieces, ZEROS]);
}

export async function search(source: ByteSource, job: Job): Promise<void> {
  for await (const { name, content } of readTar(source, job.budget))
    await job.within(name, async (inner) => inner.search(await atHand(content)));
}
