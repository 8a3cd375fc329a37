// Apple's encoders say in a tag, iTunSMPB, how much of the decoded sound is the encoder's padding.
// A clean M4A may have that tag, in one fixed form that holds three numbers and nothing else.

import { ascii } from '../../bytes.ts';

export interface Gapless {
  /** Instants of sound before the recording starts, and after it ends. */
  lead: number;
  padding: number;
  length: number;
}

const MAX_PADDING = 1 << 14;
const MAX_LENGTH = 2 ** 40;
/** The tag is short, and other tags, such as cover art, may be long. */
const MAX_TAG_BYTES = 512;

const hex = (value: number, digits: number): string =>
  ` ${value.toString(16).toUpperCase().padStart(digits, '0')}`;

function boxText(type: string, payload: string): string {
  const size = 8 + payload.length;
  return `\0\0${String.fromCharCode(size >> 8, size & 0xff)}${type}${payload}`;
}

/** The payload of the udta box, with one character for each byte. */
export function gaplessUserData({ lead, padding, length }: Gapless): string {
  const numbers =
    hex(0, 8) + hex(lead, 8) + hex(padding, 8) + hex(length, 16) + hex(0, 8).repeat(8);
  const tag =
    boxText('mean', '\0\0\0\0com.apple.iTunes') +
    boxText('name', '\0\0\0\0iTunSMPB') +
    boxText('data', `\0\0\0\x01\0\0\0\0${numbers}`);
  const handler = boxText('hdlr', `${'\0'.repeat(8)}mdirappl${'\0'.repeat(9)}`);
  return boxText('meta', `\0\0\0\0${handler}${boxText('ilst', boxText('----', tag))}`);
}

/** Finds the numbers in the bytes of the tag. */
export function readGapless(tag: Uint8Array): Gapless | undefined {
  const found = /iTunSMPB.{4}data.{8} ?\w+ (\w+) (\w+) (\w+)/s.exec(ascii(tag, 0, MAX_TAG_BYTES));
  const [lead = NaN, padding = NaN, length = NaN] =
    found?.slice(1).map((digits) => parseInt(digits, 16)) ?? [];
  const isPlausible = lead < MAX_PADDING && padding < MAX_PADDING && length < MAX_LENGTH;
  return isPlausible ? { lead, padding, length } : undefined;
}

export function isGaplessUserData(udta: Uint8Array): boolean {
  const gapless = readGapless(udta);
  return gapless !== undefined && ascii(udta, 0, MAX_TAG_BYTES) === gaplessUserData(gapless);
}
