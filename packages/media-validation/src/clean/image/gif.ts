import { ascii, u8 } from '../../bytes.ts';
import { endOfHeader, readBlocks, readSubBlocks, type Block } from '../../gif/reader.ts';
import { Unreadable } from '../../refusal.ts';
import { effectOfProfile } from '../colour/icc.ts';
import { join, type Part } from '../join.ts';
import { noteTrailer } from '../metadata/trailer.ts';
import { noteXmp } from '../metadata/xmp.ts';
import type { NoteRemoval } from '../removed.ts';
import { readUntilCut } from './missing-end.ts';
import { changesColours, type Stripped } from './stripped.ts';

const TRAILER = ';';
const LOOP_APPLICATIONS = ['NETSCAPE2.0', 'ANIMEXTS1.0'];

/** Many encoders stop after the last image, without the trailer. */
function blocksOf(bytes: Uint8Array): Block[] {
  const { elements: blocks, cut } = readUntilCut(readBlocks(bytes, { skipsZeros: true }));
  if (cut && (cut.offset !== bytes.length || blocks.at(-1)?.kind !== 'image'))
    throw new Unreadable(cut);
  return blocks;
}

const applicationOf = ({ kind, data }: Block): string =>
  kind === 'application' && u8(data, 2) === 11 ? ascii(data, 3, 11) : '';

/** Without the buffer size that some encoders put beside it. */
function loopCountIn(block: Block): Part[] | undefined {
  if (!LOOP_APPLICATIONS.includes(applicationOf(block))) return undefined;
  for (const piece of readSubBlocks(block)) {
    if (piece.length >= 3 && piece[0] === 1)
      return [block.data.subarray(0, 14), [3], piece.subarray(0, 3), [0]];
  }
  return undefined;
}

function noteBlock(block: Block, note: NoteRemoval): void {
  if (block.kind === 'comment' || block.kind === 'plain text') note('text');
  if (applicationOf(block) === 'XMP DataXMP') noteXmp(block.data, note);
  if (applicationOf(block) !== 'ICCRGBG1012') return;
  // Neither browsers nor our decoder apply a GIF's profile.
  const profile = join([...readSubBlocks(block)].slice(1));
  note(changesColours(effectOfProfile(profile, 'rgb')) ? 'unapplied_profile' : 'colour_profile');
}

export function stripGif(bytes: Uint8Array, note: NoteRemoval): Stripped {
  const blocks = blocksOf(bytes);
  const parts: Part[][] = [[bytes.subarray(0, endOfHeader(bytes))]];
  let control: Part[] = [];
  let hasLoopCount = false;
  let images = 0;

  for (const block of blocks) {
    const { kind, data, offset } = block;
    const loopCount = hasLoopCount ? undefined : loopCountIn(block);
    if (kind === 'image') {
      parts.push([data]);
      control = [];
      images += 1;
    } else if (kind === 'graphic control' && u8(data, 2) >= 4) {
      // The last control before an image is the one that counts.
      control.length = 0;
      control = ['\x21\xf9\x04', data.subarray(3, 7), [0]];
      parts.push(control);
    } else if (loopCount) {
      parts.push(loopCount);
      hasLoopCount = true;
    } else if (kind === 'trailer') {
      noteTrailer(bytes.subarray(offset + 1), note);
    } else {
      noteBlock(block, note);
    }
  }
  control.length = 0;

  return {
    bytes: join([...parts.flat(), TRAILER]),
    coding: { format: 'png' },
    isAnimated: images > 1,
    orientation: 1,
  };
}
