import { ascii, u8 } from '../../bytes.ts';
import { pixelRefusal } from '../../limits.ts';
import type { Rules } from '../../policy.ts';
import {
  checkLength,
  malformed,
  metadata,
  repeated,
  trailingData,
  unexpected,
  Unreadable,
  type Place,
  type Report,
} from '../../refusal.ts';
import type { Dimensions } from '../../verdict.ts';
import { imageExtent, readBlocks, screenSize, type Block } from './reader.ts';

const GRAPHIC_CONTROL_BYTES = 8;
const LOOP_BLOCK_BYTES = 19;

/** Each application's name, then the one sub-block that holds a loop count. */
const LOOP_BLOCKS = new Set(['\x0bNETSCAPE2.0\x03\x01', '\x0bANIMEXTS1.0\x03\x01']);

function isLoopCount({ kind, data }: Block): boolean {
  return (
    kind === 'application' &&
    data.length === LOOP_BLOCK_BYTES &&
    LOOP_BLOCKS.has(ascii(data, 2, 14))
  );
}

function checkGraphicControl(block: Block, report: Report): void {
  if (
    checkLength(block, block.data.length, GRAPHIC_CONTROL_BYTES, report) &&
    u8(block.data, 2) !== 4
  ) {
    report(malformed(block, 'has an impossible length'));
  }
}

/** Decoders grow the screen to hold the first image, and may do so for later ones. */
function canvasFor(image: Block, screen: Dimensions): Dimensions {
  const extent = imageExtent(image);
  return {
    width: Math.max(screen.width, extent.width),
    height: Math.max(screen.height, extent.height),
  };
}

export function checkGif(bytes: Uint8Array, report: Report, { policy }: Rules): Dimensions & Place {
  const header = { element: 'GIF header', offset: 0 };
  let canvas: Dimensions | undefined;
  let unusedControl: Block | undefined;
  let hasLoopCount = false;

  for (const block of readBlocks(bytes)) {
    if (block.kind === 'image') {
      const tooLarge =
        canvas && pixelRefusal(block, canvasFor(block, { width: 1, height: 1 }), policy.maxPixels);
      if (tooLarge) report(tooLarge);
      canvas ??= canvasFor(block, screenSize(bytes));
      unusedControl = undefined;
    } else if (block.kind === 'graphic control') {
      if (unusedControl) report(repeated(block));
      checkGraphicControl(block, report);
      unusedControl = block;
    } else if (isLoopCount(block)) {
      if (hasLoopCount) report(repeated(block));
      hasLoopCount = true;
    } else if (block.kind !== 'trailer') {
      report(metadata(block));
    } else if (block.offset + 1 < bytes.length) {
      report(trailingData(block.offset + 1));
    }
  }

  if (unusedControl) report(unexpected(unusedControl, 'controls no image'));
  if (!canvas) throw new Unreadable(malformed(header, 'is followed by no picture'));
  return { ...header, ...canvas };
}
