import { u32be } from '../../bytes.ts';
import { malformed, misplaced, type Report } from '../../refusal.ts';
import type { Dimensions } from '../../verdict.ts';
import type { Chunk } from './reader.ts';

/** Checks that each APNG chunk is part of a frame that a viewer shows. */
export function checkAnimation(chunks: readonly Chunk[], canvas: Dimensions, report: Report): void {
  const control = chunks.find(({ type }) => type === 'acTL');
  let sequence = 0;
  let frames = 0;
  let dataType = 'IDAT';
  let hasSeenImageData = false;
  let frameWithoutData: Chunk | undefined;

  for (const chunk of chunks) {
    const { type, payload } = chunk;
    if (type === dataType) frameWithoutData = undefined;
    if (type === 'IDAT') hasSeenImageData = true;
    if (type !== 'fcTL' && type !== 'fdAT') continue;

    if (!control || (type === 'fdAT' && dataType !== 'fdAT')) {
      report(misplaced(chunk));
      continue;
    }
    if (u32be(payload, 0) !== sequence) report(malformed(chunk, 'is out of sequence'));
    sequence = u32be(payload, 0) + 1;
    if (type === 'fdAT') continue;

    if (frameWithoutData) report(malformed(frameWithoutData, 'starts a frame without data'));
    if (!liesWithin(payload, canvas))
      report(malformed(chunk, 'describes a frame outside the picture'));
    frames += 1;
    frameWithoutData = chunk;
    if (hasSeenImageData) dataType = 'fdAT';
  }

  if (frameWithoutData) report(malformed(frameWithoutData, 'starts a frame without data'));
  if (control && (frames === 0 || u32be(control.payload, 0) !== frames)) {
    report(malformed(control, `does not count the ${frames} frames that follow`));
  }
}

function liesWithin(frameControl: Uint8Array, canvas: Dimensions): boolean {
  const [width, height] = [u32be(frameControl, 4), u32be(frameControl, 8)];
  const [left, top] = [u32be(frameControl, 12), u32be(frameControl, 16)];
  return width > 0 && height > 0 && left + width <= canvas.width && top + height <= canvas.height;
}
