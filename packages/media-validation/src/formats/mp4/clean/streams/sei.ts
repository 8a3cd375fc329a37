import { hasAscii, u8 } from '../../../../bytes.ts';
import { join, type Part } from '../../../../join.ts';
import type { NoteRemoval } from '../../../../clean/removed.ts';
import { latin1, noteClues } from '../survey/clues.ts';
import { Bits, escape, unescape } from '../../h264/bits.ts';
import type { Sequence } from '../../h264/sequence.ts';

const MESSAGE = { timing: 1, filler: 3, registered: 4, unregistered: 5 };
const STOP_BIT = 0x80;

/** The messages that bear on decoding or on what is shown (H.264 annex D). */
const RENDERING = new Map([
  [0, 'buffering period'],
  [1, 'picture timing'],
  [2, 'pan-scan rectangle'],
  [6, 'recovery point'],
  [19, 'film grain'],
  [21, 'stereo video'],
  [23, 'tone mapping'],
  [45, 'frame packing'],
  [47, 'display orientation'],
  [137, 'mastering display'],
  [142, 'colour remapping'],
  [144, 'light level'],
  [147, 'alternative transfer'],
  [148, 'ambient viewing'],
]);

/** How many time codes a picture timing message may hold, by its picture structure. */
const TIME_CODES = [1, 1, 1, 2, 2, 3, 3, 2, 3];

interface Message {
  type: number;
  payload: Uint8Array;
}

/** `isWhole` says that only the stop bit follows the messages. */
function readMessages(
  body: Uint8Array,
  count: () => void,
): { messages: Message[]; isWhole: boolean } {
  const messages: Message[] = [];
  const end = body.findLastIndex((byte) => byte !== 0);
  let at = 0;
  const readNumber = (): number => {
    const start = at;
    while (body[at] === 0xff) at += 1;
    at += 1;
    return (at - 1 - start) * 0xff + u8(body, at - 1);
  };
  while (at < end) {
    count();
    const [type, size] = [readNumber(), readNumber()];
    if (at + size > body.length) return { messages, isWhole: false };
    messages.push({ type, payload: body.subarray(at, at + size) });
    at += size;
  }
  return { messages, isWhole: true };
}

const writeNumber = (value: number): Part =>
  join([new Uint8Array(Math.floor(value / 0xff)).fill(0xff), [value % 0xff]]);

/** Cameras may set the time code to the time of day. */
function withoutTimeCodes(payload: Uint8Array, { structureAtBit }: Sequence): Uint8Array {
  if (structureAtBit === undefined) return payload;
  const bits = new Bits(payload);
  bits.position = structureAtBit;
  const flags = TIME_CODES[bits.read(4)] ?? 0;
  const kept = bits.position;
  if (bits.read(flags) === 0) return payload;

  const end = kept + flags;
  const blank = new Uint8Array(Math.ceil(end / 8));
  blank.set(payload.subarray(0, kept >> 3));
  blank[kept >> 3] = u8(payload, kept >> 3) & (0xff00 >> (kept & 7));
  // A message that ends within a byte has a stop bit of its own.
  if (end % 8 !== 0) blank[end >> 3] = u8(blank, end >> 3) | (STOP_BIT >> (end & 7));
  return blank;
}

function noteMessage({ type, payload }: Message, note: NoteRemoval): void {
  if (type === MESSAGE.filler) return;
  if (type === MESSAGE.registered && hasAscii(payload, 3, 'GA94\x03')) return note('text');
  if (type === MESSAGE.unregistered && hasAscii(payload, 16, 'MDPM')) {
    // AVCHD cameras list five-byte fields here. The tags from B1 to B4 are the position.
    const tags = payload.subarray(21).filter((_, at) => at % 5 === 0);
    if (tags.includes(0xb1)) note('location');
    note('time');
    return note('camera');
  }
  noteClues(latin1(payload), note);
}

/** Returns the unit itself if all of it stays, and nothing if none does. */
export function cleanSei(
  unit: Uint8Array,
  sequence: Sequence | undefined,
  note: NoteRemoval,
  countMessage: () => void,
): Uint8Array | undefined {
  const { messages, isWhole } = readMessages(unescape(unit.subarray(1)), countMessage);
  if (!isWhole) note('other');
  let isChanged = !isWhole;
  const parts = messages.flatMap((message): Part[] => {
    if (!RENDERING.has(message.type)) {
      noteMessage(message, note);
      isChanged = true;
      return [];
    }
    const isTiming = message.type === MESSAGE.timing && sequence;
    const payload = isTiming ? withoutTimeCodes(message.payload, sequence) : message.payload;
    if (payload !== message.payload) {
      note('time');
      isChanged = true;
    }
    return [writeNumber(message.type), writeNumber(payload.length), payload];
  });
  if (parts.length === 0) return undefined;
  return isChanged ? join([unit.subarray(0, 1), escape(join([...parts, [STOP_BIT]]))]) : unit;
}
