import { finish } from '../../audio/finish.ts';
import { skipId3, startOfTrailingTags } from '../../audio/id3.ts';
import {
  noteCover,
  noteStray,
  noteVorbisComments,
  readForReport,
  textOf,
  vorbisComments,
} from '../../audio/tags.ts';
import { concatenate, sliceOf } from '../../byte-source.ts';
import { haveSameBytes } from '../../bytes.ts';
import { Removals } from '../../clean/removed.ts';
import type { Cleaner } from '../../clean/result.ts';
import { asU16be, join, type Part } from '../../join.ts';
import { readLastFrame } from './frames.ts';
import { SPEAKERS, speakersComment } from './policy.ts';
import { BLOCK_TYPES, LAST_BLOCK, readHeader, SIGNATURE } from './reader.ts';

const MAX_BLOCKS_READ = 50;

function blockParts(type: (typeof BLOCK_TYPES)[number], body: Uint8Array, isLast: boolean): Part[] {
  return [[BLOCK_TYPES.indexOf(type) | (isLast ? LAST_BLOCK : 0), 0], asU16be(body.length), body];
}

/** All that comes before the frames. */
export function writeHeader(streamInfo: Uint8Array, speakers?: Uint8Array): Uint8Array {
  return join([
    SIGNATURE,
    ...blockParts('STREAMINFO', streamInfo, !speakers),
    ...(speakers ? blockParts('VORBIS_COMMENT', speakers, true) : []),
  ]);
}

function speakersIn(comments: Uint8Array): Uint8Array | undefined {
  const found = [...vorbisComments(comments)].find(([name]) => name.toUpperCase() === SPEAKERS);
  const mask = found ? Number.parseInt(textOf(found[1]), 16) : Number.NaN;
  return mask >= 0 && mask < 2 ** 32 ? speakersComment(mask) : undefined;
}

export const cleanFlac: Cleaner = async (file, context) => {
  const removals = new Removals();
  const { note } = removals;
  const start = await skipId3(file);
  const end = await startOfTrailingTags(file, start);
  noteStray(await readForReport(file, { start: 0, end: start }), note);
  noteStray(await readForReport(file, { start: end, end: file.size }), note);

  const source = sliceOf(file, start, file.size);
  const header = await readHeader(source);
  let speakers: Uint8Array | undefined;
  for (const block of header.blocks.slice(0, MAX_BLOCKS_READ)) {
    const body = await readForReport(source, block);
    if (block.type === 'PICTURE') noteCover(body, note);
    else if (block.type !== 'VORBIS_COMMENT') note('other');
    else {
      speakers ??= speakersIn(body);
      if (!speakers || !haveSameBytes(body, speakers)) noteVorbisComments(body, note);
    }
  }

  // The sound can spell "TAG" by chance, so a short tag is left to be found as what follows the last frame.
  const searched = file.size - end > 1024 ? sliceOf(file, start, end) : source;
  const last = await readLastFrame(searched, header);
  if (last.end < searched.size) note('other');
  const frames = sliceOf(source, header.framesStart, last.end);
  return finish(
    concatenate([writeHeader(header.info.fields, speakers), frames]),
    removals,
    context,
  );
};
