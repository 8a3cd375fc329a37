import { finish } from '../../audio/finish.ts';
import { id3Length } from '../../audio/id3.ts';
import { id3Frames, noteStray, readForReport } from '../../audio/tags.ts';
import { concatenate, sliceOf } from '../../byte-source.ts';
import { haveSameBytes } from '../../bytes.ts';
import { Removals } from '../../clean/removed.ts';
import type { Cleaner } from '../../clean/result.ts';
import { itunesTagOf, readInfoFrame } from './gapless.ts';
import { isPlainTag, MAX_FRAME_BYTES } from './policy.ts';
import { readLayout } from './reader.ts';

const MAX_GAPS_READ = 50;

function gaplessTagIn(tag: Uint8Array): Uint8Array {
  const comments = id3Length(tag) > 0 ? [...id3Frames(tag)] : [];
  return comments.map(({ text }) => itunesTagOf(text)).find(Boolean) ?? new Uint8Array();
}

export const cleanMp3: Cleaner = async (source, context) => {
  const removals = new Removals();
  const { note } = removals;
  const { runs } = await readLayout(source);
  const [first, ...rest] = runs;

  const opening = await readForReport(source, { start: 0, end: first.start });
  if (!isPlainTag(opening)) noteStray(opening, note);
  const gaps = runs.map(({ end }, index) => ({
    start: end,
    end: rest[index]?.start ?? source.size,
  }));
  for (const gap of gaps.slice(-MAX_GAPS_READ)) noteStray(await readForReport(source, gap), note);

  const firstFrame = await sliceOf(source, first.start, first.end).read(0, MAX_FRAME_BYTES);
  const header = readInfoFrame(firstFrame)?.plain ?? new Uint8Array();
  if (!haveSameBytes(header, firstFrame.subarray(0, header.length))) note('software');
  const content = concatenate([
    gaplessTagIn(opening),
    header,
    sliceOf(source, first.start + header.length, first.end),
    ...rest.map(({ start, end }) => sliceOf(source, start, end)),
  ]);
  return finish(content, removals, context);
};
