import type { ByteSource } from '@buzz/media-validation';
import { concatenate, join } from '@buzz/media-validation/format';
import type { Job } from '../../job.ts';
import { damaged } from '../../limits.ts';
import { deferrer, piecesOf } from '../../sources.ts';
import { crc32, deflated } from '../deflate.ts';
import {
  contentOf,
  packedContent,
  SEE_ZIP64,
  STORED,
  UNICODE_NAME_FIELD,
  ZIP64_FIELD,
  type Member,
  type Zip,
} from './reader.ts';

/** Gives `content` itself to leave a member as it is. It may be called again, and must then give the same. */
export type MemberCleaner = (content: ByteSource, member: Member, job: Job) => Promise<ByteSource>;

/** The first day that a ZIP can name: 1 January 1980. */
const EARLIEST = 0x0021_0000;
const NAME_IS_UTF8 = 0x0800;
const MODE_AND_DOS_FLAGS = 0xffff_0037;

const u16 = (value: number): number[] => [value & 0xff, (value >>> 8) & 0xff];
const u32 = (value: number): number[] => [...u16(value), ...u16(value >>> 16)];
const u64 = (value: number): number[] => [...u32(value), ...u32(Math.floor(value / 2 ** 32))];
const field = (id: number, body: Iterable<number>): number[] => {
  const bytes = [...body];
  return bytes.length === 0 ? [] : [...u16(id), ...u16(bytes.length), ...bytes];
};

/** What the two headers of a member have in common. The central one gives an `offset`. */
function describe(member: Member, offset?: number): { fixed: number[]; extra: number[] } {
  const { size, packedSize } = member;
  const isLarge = Math.max(size, packedSize) >= SEE_ZIP64;
  const wide = isLarge ? [size, packedSize] : [];
  if (offset !== undefined && offset >= SEE_ZIP64) wide.push(offset);
  const extra = [
    ...field(ZIP64_FIELD, wide.flatMap(u64)),
    ...field(UNICODE_NAME_FIELD, member.unicodeName ?? []),
  ];
  const fixed = [
    ...[wide.length > 0 ? 45 : 20, member.flags & NAME_IS_UTF8, member.method].flatMap(u16),
    ...[EARLIEST, member.crc, ...(isLarge ? [SEE_ZIP64, SEE_ZIP64] : [packedSize, size])].flatMap(
      u32,
    ),
    ...[member.rawName.length, extra.length].flatMap(u16),
  ];
  return { fixed, extra };
}

function localHeader(member: Member): Uint8Array {
  const { fixed, extra } = describe(member);
  return join(['PK\x03\x04', fixed, member.rawName, extra]);
}

function centralHeader(member: Member, offset: number): Uint8Array {
  const { fixed, extra } = describe(member, offset);
  const place = [member.attributes & MODE_AND_DOS_FLAGS, Math.min(offset, SEE_ZIP64)].flatMap(u32);
  return join([
    'PK\x01\x02',
    [45, member.host],
    fixed,
    '\0\0\0\0\0\0',
    place,
    member.rawName,
    extra,
  ]);
}

function endRecords(count: number, length: number, start: number): Uint8Array {
  const narrowCount = u16(Math.min(count, 0xffff));
  const place = [length, Math.min(start, SEE_ZIP64)].flatMap(u32);
  const end = join(['PK\x05\x06', u32(0), narrowCount, narrowCount, place, u16(0)]);
  if (count < 0xffff && start < SEE_ZIP64) return end;
  const wide = [0, count, count, length, start].flatMap(u64);
  const locator = [...u32(0), ...u64(start + length), ...u32(1)];
  return join(['PK\x06\x06', u64(44), u16(45), u16(45), wide, 'PK\x06\x07', locator, end]);
}

async function checksumOf(source: ByteSource): Promise<number> {
  let crc = 0;
  for await (const piece of piecesOf(source)) crc = crc32(piece, crc);
  return crc;
}

interface Repacked {
  packed: ByteSource;
  crc: number;
  size: number;
}

/** Gives nothing for a member that stays as it is. */
async function repack(
  zip: Zip,
  member: Member,
  job: Job,
  cleanMember: MemberCleaner,
): Promise<Repacked | undefined> {
  const content = await contentOf(zip, member, job.budget);
  const cleaned = await cleanMember(content, member, job);
  if (cleaned === content) return undefined;
  const { size } = cleaned;
  if (member.method !== STORED) return { ...(await deflated(cleaned)), size };
  // A new checksum would hide the damage.
  if ((await checksumOf(content)) !== member.crc) throw damaged('The member fails its checksum');
  return { packed: cleaned, crc: await checksumOf(cleaned), size };
}

/** Writes these members with new headers, which have no room for times, owners or comments. */
export async function writeZip(
  zip: Zip,
  members: readonly Member[],
  job: Job,
  cleanMember: MemberCleaner,
): Promise<ByteSource> {
  if (zip.comment.length > 0) job.note('text', new TextDecoder().decode(zip.comment));
  const defer = deferrer();
  const remake = (member: Member) => async (): Promise<ByteSource> =>
    (await repack(zip, member, job.again(member.name), cleanMember))?.packed ??
    packedContent(zip, member);

  const body: (Uint8Array | ByteSource)[] = [];
  const directory: Uint8Array[] = [];
  let offset = 0;
  for (const member of members) {
    if (member.dosTime > EARLIEST) job.note('time');
    if (member.hasOwner) job.note('author');
    if (member.hasComment) job.note('text');

    const fresh = await job.within(member.name, (inner) => repack(zip, member, inner, cleanMember));
    let content = fresh?.packed ?? (await packedContent(zip, member));
    if (fresh && !job.budget.hold(member.size + content.size))
      content = defer(content.size, remake(member));
    const { crc, size } = fresh ?? member;
    const written = { ...member, crc, size, packedSize: content.size };
    const header = localHeader(written);
    body.push(header, content);
    directory.push(centralHeader(written, offset));
    offset += header.length + content.size;
  }
  const entries = join(directory);
  return concatenate([...body, entries, endRecords(members.length, entries.length, offset)]);
}
