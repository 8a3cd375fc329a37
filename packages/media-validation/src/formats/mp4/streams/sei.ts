import { hasAscii, u8 } from '../../../bytes.ts';
import { join, type Part } from '../../../join.ts';
import type { NoteRemoval } from '../../../clean/removed.ts';
import { latin1, noteClues } from '../survey/clues.ts';
import { Bits, escape } from '../codecs/bits.ts';
import { readMessages, RENDERING_MESSAGES, type Message } from '../codecs/sei.ts';
import type { Sequence } from '../codecs/units.ts';

const MESSAGE = { timing: 1, filler: 3, registered: 4, unregistered: 5, hash: 132, timeCode: 136 };
const STOP_BIT = 0x80;
const UUID_BYTES = 16;
/** Decoders must know that x264 before this build wrote a stream, to read its 4:4:4 rightly. */
const FIRST_EXACT_X264 = 151;

/** How many time codes a picture timing message may hold, by its picture structure. */
const TIME_CODES = [1, 1, 1, 2, 2, 3, 3, 2, 3];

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
  if (type === MESSAGE.filler || type === MESSAGE.hash) return;
  if (type === MESSAGE.timeCode) return note('time');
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

/** What a decoder needs of an old x264's message: the build, without the settings that follow it. */
function oldX264Build({ type, payload }: Message, { format }: Sequence): Uint8Array | undefined {
  if (type !== MESSAGE.unregistered || format?.chroma !== 3) return undefined;
  const [name = '', build] = /^x264 - core (\d+)/.exec(latin1(payload.subarray(UUID_BYTES))) ?? [];
  return Number(build) < FIRST_EXACT_X264 ? join([new Uint8Array(UUID_BYTES), name]) : undefined;
}

export interface SeiContext {
  headerBytes: number;
  sequence: Sequence | undefined;
  note: NoteRemoval;
  countMessage?: () => void;
  /** Narrows the messages that stay. */
  admits?: (message: Message) => boolean;
}

function keptPayload(
  message: Message,
  { sequence, note, admits }: SeiContext,
): Uint8Array | undefined {
  if (!RENDERING_MESSAGES.has(message.type) || admits?.(message) === false) {
    noteMessage(message, note);
    return sequence && oldX264Build(message, sequence);
  }
  if (message.type !== MESSAGE.timing || !sequence) return message.payload;
  const payload = withoutTimeCodes(message.payload, sequence);
  if (payload !== message.payload) note('time');
  return payload;
}

/** Returns the unit itself if all of it stays, and nothing if none does. */
export function cleanSei(unit: Uint8Array, context: SeiContext): Uint8Array | undefined {
  const { headerBytes, note, countMessage } = context;
  const { messages, isWhole } = readMessages(unit.subarray(headerBytes), countMessage);
  if (!isWhole) note('other');
  let isChanged = !isWhole;
  const parts = messages.flatMap((message): Part[] => {
    const payload = keptPayload(message, context);
    isChanged ||= payload !== message.payload;
    return payload ? [writeNumber(message.type), writeNumber(payload.length), payload] : [];
  });
  if (parts.length === 0) return undefined;
  if (!isChanged) return unit;
  return join([unit.subarray(0, headerBytes), escape(join([...parts, [STOP_BIT]]))]);
}
