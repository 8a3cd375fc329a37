import { ascii, u8 } from '../../bytes.ts';
import { endOfHeader, readBlocks, readSubBlocks, type Block } from './reader.ts';
import { Unreadable } from '../../refusal.ts';
import { effectOfProfile } from '../../metadata/colour-spaces.ts';
import { join, writeParts, type Part } from '../../join.ts';
import { noteTrailer } from '../../metadata/trailer.ts';
import { noteXmp } from '../../metadata/xmp.ts';
import type { NoteRemoval } from '../../clean/removed.ts';
import type { Picture } from '../../images/picture.ts';

const TRAILER = ';';
const LOOP_APPLICATIONS = ['NETSCAPE2.0', 'ANIMEXTS1.0'];

/** Many encoders stop after the last image, without the trailer. */
function* blocksOf(bytes: Uint8Array): Generator<Block> {
  let last: Block | undefined;
  try {
    for (last of readBlocks(bytes, { skipsZeros: true })) yield last;
  } catch (error) {
    const isAtEnd = error instanceof Unreadable && error.refusal.offset === bytes.length;
    if (!isAtEnd || last?.kind !== 'image') throw error;
  }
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
  note(effectOfProfile(profile, 'rgb').kind === 'none' ? 'colour_profile' : 'unapplied_profile');
}

/** Frame by frame into one buffer: parts that are kept for a join slow the collector as they pile up. */
export function takeApartGif(bytes: Uint8Array, note: NoteRemoval): Picture {
  const output = new Uint8Array(bytes.length + TRAILER.length);
  let end = writeParts(output, 0, [bytes.subarray(0, endOfHeader(bytes))]);
  // What goes before the next image, in the order in which it came.
  let waiting: Part[] = [];
  let control: Part | undefined;
  let hasLoopCount = false;
  let images = 0;

  for (const block of blocksOf(bytes)) {
    const { kind, data, offset } = block;
    const loopCount = hasLoopCount ? undefined : loopCountIn(block);
    if (kind === 'image') {
      end = writeParts(output, end, [...waiting, data]);
      waiting = [];
      images += 1;
    } else if (kind === 'graphic control' && u8(data, 2) >= 4) {
      // The last control before an image is the one that counts.
      waiting = waiting.filter((part) => part !== control);
      control = [0x21, 0xf9, 4, u8(data, 3), u8(data, 4), u8(data, 5), u8(data, 6), 0];
      waiting.push(control);
    } else if (loopCount) {
      waiting.push(...loopCount);
      hasLoopCount = true;
    } else if (kind === 'trailer') {
      noteTrailer(bytes.subarray(offset + 1), note);
    } else {
      noteBlock(block, note);
    }
  }
  end = writeParts(output, end, [...waiting.filter((part) => part !== control), TRAILER]);

  // A frame has one transparent colour, so no picture can hide under it.
  return {
    coding: { format: 'png' },
    frames: images > 1 ? images : undefined,
    look: {},
    assemble: () => [output.subarray(0, end)],
  };
}
