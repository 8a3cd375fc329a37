import { finish } from '../../audio/finish.ts';
import { skipId3 } from '../../audio/id3.ts';
import { noteStray, noteVorbisComments, readForReport } from '../../audio/tags.ts';
import { concatenate, madeOnDemand, sliceOf, type ByteSource } from '../../byte-source.ts';
import { hasAscii, haveSameBytes } from '../../bytes.ts';
import { Removals, type NoteRemoval } from '../../clean/removed.ts';
import type { Cleaner } from '../../clean/result.ts';
import { join } from '../../join.ts';
import { malformed, Unreadable } from '../../refusal.ts';
import { planConversion } from '../converted/job.ts';
import { FLAGS, pageIn, stamp, writeHeaderPages, writePage } from './pages.ts';
import { readItems, type Item } from './reader.ts';

const RUN_BYTES = 1 << 20;

/** Pages that follow each other, in the original or newly written, and the numbers that they get. */
interface Run {
  from: number | Uint8Array;
  size: number;
  serial: number;
  sequence: number;
}

function headerPages(
  { stream, page, sound }: Item & { kind: 'headers' },
  note: NoteRemoval,
): Uint8Array[] {
  const { codec, packets } = stream;
  const [header = new Uint8Array(), comments = new Uint8Array(), ...tables] = packets;
  if (!haveSameBytes(comments, codec.noComments)) {
    note('other');
    noteVorbisComments(comments.subarray(codec.commentsSignature.length), note);
  }
  return [
    ...writeHeaderPages([header.subarray(0, codec.headerLength(header))], FLAGS.first),
    ...writeHeaderPages([codec.noComments, ...tables]),
    ...(sound.segments.length > 0
      ? [writePage({ ...sound, flags: page.flags & FLAGS.last, granule: page.granule })]
      : []),
  ];
}

async function noteTail(source: ByteSource, end: number, note: NoteRemoval): Promise<void> {
  const tail = await readForReport(source, { start: end, end: source.size });
  // Leaving out a break that more sound follows would shorten the recording in silence.
  if (tail.some((byte, at) => byte === 0x4f && at > 0 && hasAscii(tail, at, 'OggS\0')))
    throw new Unreadable(
      malformed({ element: 'data', offset: end }, 'breaks the run of Ogg pages'),
    );
  noteStray(tail, note);
}

/** Encoders draw a stream's serial number from the clock, so each gets its position instead. */
async function planRuns(source: ByteSource, note: NoteRemoval): Promise<Run[]> {
  const runs: Run[] = [];
  let [serial, sequence, end] = [0, 0, 0];
  for await (const item of readItems(source)) {
    const { offset, bytes } = item.page;
    end = offset + bytes.length;
    if (item.kind === 'index') note('other');
    if (item.kind === 'headers') {
      const pages = headerPages(item, note);
      const from = join(pages);
      runs.push({ from, size: from.length, serial: ++serial, sequence: 0 });
      sequence = pages.length;
    }
    if (item.kind !== 'sound') continue;
    const run = runs.at(-1);
    if (run && run.from === offset - run.size && run.size < RUN_BYTES) run.size += bytes.length;
    else runs.push({ from: offset, size: bytes.length, serial, sequence });
    sequence++;
  }
  await noteTail(source, end, note);
  return runs;
}

async function writeRun(source: ByteSource, run: Run): Promise<Uint8Array> {
  const bytes = join([
    typeof run.from === 'number' ? await source.read(run.from, run.size) : run.from,
  ]);
  for (let at = 0, { sequence } = run, page; (page = pageIn(bytes.subarray(at), at)); sequence++)
    at += stamp(page.bytes, run.serial, sequence).length;
  return bytes;
}

export const cleanOgg: Cleaner = async (file, context) => {
  const removals = new Removals();
  const start = await skipId3(file);
  noteStray(await readForReport(file, { start: 0, end: start }), removals.note);
  const source = sliceOf(file, start, file.size);
  try {
    const runs = await planRuns(source, removals.note);
    const content = concatenate(madeOnDemand(runs, (run) => writeRun(source, run)));
    return await finish(content, removals, context);
  } catch (error) {
    const isOtherCodec = error instanceof Unreadable && error.refusal.code === 'unsupported_codec';
    if (!isOtherCodec) throw error;
    return planConversion(file, context);
  }
};
