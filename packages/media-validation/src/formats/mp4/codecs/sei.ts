import { u8 } from '../../../bytes.ts';
import { unescape } from './bits.ts';

/** The messages that bear on decoding or on what is shown. Annex D of H.264 and H.265 agree on them. */
export const RENDERING_MESSAGES: ReadonlyMap<number, string> = new Map([
  [0, 'buffering period'],
  [1, 'picture timing'],
  [2, 'pan-scan rectangle'],
  [6, 'recovery point'],
  [19, 'film grain'],
  [21, 'stereo video'],
  [23, 'tone mapping'],
  [45, 'frame packing'],
  [47, 'display orientation'],
  [129, 'active parameter sets'],
  [137, 'mastering display'],
  [142, 'colour remapping'],
  [144, 'light level'],
  [147, 'alternative transfer'],
  [148, 'ambient viewing'],
  [165, 'alpha channel'],
]);

/** Those of them that may stand in a parameter record, with the most bytes that each has. */
const RECORD_MESSAGES = new Map([
  [137, 24],
  [144, 4],
  [147, 1],
  [148, 8],
  [165, 8],
]);

export interface Message {
  type: number;
  payload: Uint8Array;
}

export const fitsRecord = ({ type, payload }: Message): boolean =>
  payload.length <= (RECORD_MESSAGES.get(type) ?? -1);

/** `escaped` is a unit without its header. `isWhole` says that only the stop bit follows the messages. */
export function readMessages(
  escaped: Uint8Array,
  count?: () => void,
): { messages: Message[]; isWhole: boolean } {
  const body = unescape(escaped);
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
    count?.();
    const [type, size] = [readNumber(), readNumber()];
    if (at + size > body.length) return { messages, isWhole: false };
    messages.push({ type, payload: body.subarray(at, at + size) });
    at += size;
  }
  return { messages, isWhole: true };
}
