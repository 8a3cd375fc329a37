// Files that a drawing or a page carries as `data:` addresses (RFC 2397), in attributes and in styles.
import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { ascii, concatenate, readAll, indexOfAscii } from '@buzz/media-validation/format';
import { base64 } from '@scure/base';
import type { Job } from '../job.ts';

interface Embedded {
  /** Where the type ends, and where the data does. */
  start: number;
  end: number;
  name: string;
  content: ByteSource;
}

interface Choice {
  onlyBase64?: boolean;
}

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const VALUES = Int8Array.from({ length: 256 }, (_, byte) =>
  DIGITS.indexOf(String.fromCharCode(byte)),
);
const OPENING = /^(data:[\w/+.-]*(?:;[\w-]+=[\w-]+|;utf8)*)(;base64)?,/i;
const ESCAPE = /^(?:%([\da-f]{2})|&#x([\da-f]{1,2});|&#(\d{1,3});)/i;
const ENCODED_PIECE_BYTES = 3 * 64 * 1024;

/** The bytes up to the closing quote or bracket, with the escapes of XML and of addresses undone. */
function unescaped(
  bytes: Uint8Array,
  start: number,
  closer: number,
): { data: Uint8Array; end: number } {
  let end = start;
  while (end < bytes.length && bytes[end] !== closer && bytes[end] !== 0x3c) end++;
  const data = new Uint8Array(end - start);
  let length = 0;
  for (let at = start; at < end; at++) {
    const byte = bytes[at] ?? 0;
    const escape = byte === 0x25 || byte === 0x26 ? ESCAPE.exec(ascii(bytes, at, 6)) : null;
    // What follows is the `&quot;` that closes it, or markup that we leave alone.
    if (byte === 0x26 && !escape) return { data: data.subarray(0, length), end: at };
    data[length++] = escape ? Number(escape[3] ?? `0x${escape[1] ?? escape[2]}`) : byte;
    if (escape) at += escape[0].length - 1;
  }
  return { data: data.subarray(0, length), end };
}

/** As a browser reads it: over line breaks, and with or without padding. */
export function fromBase64(data: Uint8Array): Uint8Array | undefined {
  let [length, bits, count] = [0, 0, 0];
  for (const byte of data) {
    const value = VALUES[byte] ?? -1;
    if (value < 0 && byte > 0x20 && byte !== 0x3d) return undefined;
    if (value < 0) continue;
    bits = (bits << 6) | value;
    count += 6;
    if (count >= 8) data[length++] = bits >> (count -= 8);
  }
  return data.subarray(0, length);
}

function* embeddedIn(bytes: Uint8Array, { onlyBase64 }: Choice): Generator<Embedded> {
  let count = 0;
  for (
    let at = indexOfAscii(bytes, 'data:');
    at !== -1;
    at = indexOfAscii(bytes, 'data:', at + 1)
  ) {
    const before =
      ascii(bytes, Math.max(0, at - 8), Math.min(at, 8))
        .trimEnd()
        .at(-1) ?? '';
    const closer = { '"': '"', "'": "'", '(': ')', ';': '&' }[before];
    const [opening, type = '', isBase64] = (closer && OPENING.exec(ascii(bytes, at, 120))) || [];
    if (!closer || !opening || (onlyBase64 && !isBase64)) continue;
    const { data, end } = unescaped(bytes, at + opening.length, closer.charCodeAt(0));
    const isWhole = bytes[end] === closer.charCodeAt(0);
    const content = isBase64 ? fromBase64(data) : data;
    if (isWhole && content)
      yield {
        start: at + type.length,
        end,
        name: `embedded file ${++count}`,
        content: toByteSource(content),
      };
    at = end - 1;
  }
}

export async function cleanDataUris(
  bytes: Uint8Array,
  job: Job,
  choice: Choice = {},
): Promise<ByteSource> {
  const encoder = new TextEncoder();
  const pieces: Uint8Array[] = [];
  let copied = 0;
  for (const { start, end, name, content } of embeddedIn(bytes, choice)) {
    const cleaned = await job.within(name, (inner) => inner.clean(content));
    if (cleaned === content) continue;
    pieces.push(bytes.subarray(copied, start), encoder.encode(';base64,'));
    const data = await readAll(cleaned);
    for (let at = 0; at < data.length; at += ENCODED_PIECE_BYTES)
      pieces.push(encoder.encode(base64.encode(data.subarray(at, at + ENCODED_PIECE_BYTES))));
    copied = end;
  }
  return concatenate([...pieces, bytes.subarray(copied)]);
}

export async function searchDataUris(
  bytes: Uint8Array,
  job: Job,
  choice: Choice = {},
): Promise<void> {
  for (const { name, content } of embeddedIn(bytes, choice))
    await job.within(name, (inner) => inner.search(content));
}
