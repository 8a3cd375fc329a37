import { finish, finishByConversion } from '../../audio/finish.ts';
import { skipId3, startOfTrailingTags } from '../../audio/id3.ts';
import { noteEmbedded, noteStray, noteTag, readForReport, textOf } from '../../audio/tags.ts';
import { concatenate, sliceOf, type ByteSource } from '../../byte-source.ts';
import { hasAscii } from '../../bytes.ts';
import { Removals, type NoteRemoval } from '../../clean/removed.ts';
import type { Cleaner } from '../../clean/result.ts';
import { chunkHeader, chunkParts, paddingAfter, readChunkHeader } from '../../containers/riff.ts';
import { asU32le, join, lengthOf, type Part } from '../../join.ts';
import { refusal, Unreadable } from '../../refusal.ts';
import { PCM, readChunks, readCoding, requireChunk, type Chunk, type Coding } from './reader.ts';

const MAX_RIFF_BYTES = 0xffff_ffff;
const MAX_CHUNKS_READ = 50;

/** Of a broadcast extension (EBU Tech 3285), with where each starts and ends. */
const BEXT_FIELDS = {
  description: [0, 256],
  author: [256, 288],
  serial: [288, 320],
  date: [320, 338],
};

/** GUANO's line, which recorders of wildlife write, and iXML's element. */
const POSITION = /Loc Position:([^\n]{1,99})|<LOCATION_(?:GPS|NAME)>([^<]{1,99})/;

function noteChunk({ type }: Chunk, payload: Uint8Array, note: NoteRemoval): void {
  if (/^id3 $/i.test(type)) return noteStray(payload, note);
  note('other');
  if (type === 'bext') {
    for (const [name, [start, end]] of Object.entries(BEXT_FIELDS)) {
      const value = textOf(payload.subarray(start, end)).trim();
      if (value) noteTag(name, value, note);
    }
  } else if (type === 'LIST' && hasAscii(payload, 0, 'INFO')) {
    for (let at = 4, count = 0; at < payload.length && count < 100; count++) {
      const tag = readChunkHeader(payload, at);
      noteTag(tag.type, textOf(payload.subarray(tag.start, tag.end)), note);
      at = tag.next;
    }
  } else {
    noteEmbedded(payload, note);
    const position = POSITION.exec(new TextDecoder().decode(payload));
    if (position) note('location', position[1] ?? position[2]);
  }
}

function fmtParts({ fields, isPlain, length }: Coding): Part[] {
  if (!isPlain) return [fields.subarray(0, length)];
  const extension = length === 16 ? [] : [[length - 18, 0], fields.subarray(18, length)];
  return [fields.subarray(0, 16), ...extension];
}

async function factParts(
  source: ByteSource,
  fact: Chunk | undefined,
  coding: Coding,
  soundBytes: number,
): Promise<Part[]> {
  if (coding.tag === PCM) return [];
  if (coding.isPlain) return chunkParts('fact', [asU32le(soundBytes / coding.blockBytes)]);
  return fact && fact.length >= 4 ? chunkParts('fact', [await source.read(fact.start, 4)]) : [];
}

export const cleanWav: Cleaner = async (file, context) => {
  const removals = new Removals();
  const { note } = removals;
  const start = await skipId3(file);
  noteStray(await readForReport(file, { start: 0, end: start }), note);
  const source = sliceOf(file, start, file.size);
  const { chunks, end } = await readChunks(source);
  const [fmt, data] = [requireChunk(chunks, 'fmt '), requireChunk(chunks, 'data')];
  const fact = chunks.find(({ type }) => type === 'fact');
  const extras = chunks.filter((chunk) => chunk !== fmt && chunk !== data && chunk !== fact);
  if (extras.some((chunk) => chunk.type === 'data' && chunk.end > chunk.start))
    throw new Unreadable(refusal('malformed_file', 'The WAV file has its sound in several chunks'));
  for (const chunk of extras.slice(0, MAX_CHUNKS_READ))
    noteChunk(chunk, await readForReport(source, chunk), note);

  // Where the length was never filled in, a tag that was added later lies within the sound.
  const isOpenEnded = data.end === source.size && data.start + data.length !== data.end;
  const soundEnd = isOpenEnded ? await startOfTrailingTags(source, data.start) : data.end;
  const tail = { start: isOpenEnded ? soundEnd : end, end: source.size };
  noteStray(await readForReport(source, tail), note);

  const coding = await readCoding(source, fmt);
  const held = soundEnd - data.start;
  const soundBytes = coding.isPlain ? held - (held % coding.blockBytes) : held;
  const header = [
    'WAVE',
    ...chunkParts('fmt ', fmtParts(coding)),
    ...(await factParts(source, fact, coding, soundBytes)),
    ...chunkHeader('data', soundBytes),
  ];
  const padding = paddingAfter(soundBytes);
  const length = lengthOf(header) + soundBytes + padding.length;
  if (length > MAX_RIFF_BYTES)
    throw new Unreadable(refusal('file_too_large', 'The file is over the 4 GiB that WAV can hold'));
  const content = concatenate([
    join([...chunkHeader('RIFF', length), ...header]),
    sliceOf(source, data.start, data.start + soundBytes),
    join([padding]),
  ]);
  return (coding.isPlain ? finish : finishByConversion)(content, removals, context);
};
