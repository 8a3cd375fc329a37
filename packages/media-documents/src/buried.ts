// Metadata in files that no cleaner takes, where their owner would not think to look for it.
import type { ByteSource, Policy, Refusal } from '@buzz/media-validation';
import { clean, describeRemoved, type Removed } from '@buzz/media-validation/clean';
import {
  hasAscii,
  indexOfAscii,
  policyInside,
  readTail,
  refusal,
  u16le,
} from '@buzz/media-validation/format';
import { fromBase64 } from './containers/data-uris.ts';
import { LIMITS } from './limits.ts';
import { isEmail, MESSAGE_HEAD_BYTES } from './text.ts';

const ZIP_END_BYTES = 22;
const PIECE_BYTES = 1 << 20;
const SMALLEST_FILE_BYTES = 64;
const TELLING: Removed[] = ['location', 'author', 'serial_number'];

/** How JPEG, PNG, WebP and WAV, HEIC and MP4, PDF, and ZIP start in Base64. */
const START = /(?:\\?\/9j\\?\/|iVBORw0KGgo|UklGR|AAAA[\w+/]GZ0eX|JVBERi0|UEsDB)/.source;
const BASE64_FILE = new RegExp(String.raw`(?:(?<![\w+/])|(?<=\\[rn]))${START}`, 'g');
const LONGEST_START = 11;
/** A line break, JSON's escape of one, or what parts the lines in a list of JSON's. */
const BREAK = /(?:[\r\n]|\\[rn]|",\s*")/.source;
/** Digits, and breaks unless another file follows: not every file ends with padding. */
const RUN = new RegExp(String.raw`[\dA-Za-z+/]+|\\/|${BREAK}(?!${START})`, 'y');
const RUN_PIECE_BYTES = 1 << 14;

/** Any encoding with one character for each byte would do. */
const decoder = new TextDecoder('latin1');

/** Archivers find a ZIP by the record that ends it, whatever comes first. */
async function endsAsZip(source: ByteSource): Promise<boolean> {
  const tail = await readTail(source, ZIP_END_BYTES + 0xffff);
  const find = (from: number): number => indexOfAscii(tail, 'PK\x05\x06', from);
  for (let at = find(0); at !== -1; at = find(at + 1))
    if (at + ZIP_END_BYTES + u16le(tail, at + 20) === tail.length) return true;
  return false;
}

/** The file that is written into text from `start` on. Nothing marks its end but other text. */
async function base64RunAt(
  source: ByteSource,
  start: number,
): Promise<{ content: Uint8Array; end: number }> {
  for (let length = RUN_PIECE_BYTES; ; length *= 4) {
    const text = decoder.decode(await source.read(start, length));
    let end = (RUN.lastIndex = 0);
    while (RUN.test(text)) end = RUN.lastIndex;
    const isLast = text.length < length || 4 * length > LIMITS.wholeBytes;
    if (end > length / 2 && !isLast) continue;
    const digits = text.slice(0, end).replace(/\\[rn]|[\\",]/g, '');
    return {
      content: fromBase64(new TextEncoder().encode(digits)) ?? new Uint8Array(),
      end: start + end,
    };
  }
}

async function* base64FilesIn(source: ByteSource): AsyncGenerator<Uint8Array> {
  // Pieces overlap by a start and the escape before it.
  for (let offset = 0, done = 0; offset < source.size; offset += PIECE_BYTES) {
    const text = decoder.decode(await source.read(offset, PIECE_BYTES + LONGEST_START + 1));
    for (const { index } of text.matchAll(BASE64_FILE)) {
      if (offset + index < done || (index < 2 && offset > 0)) continue;
      const { content, end } = await base64RunAt(source, offset + index);
      done = end;
      if (content.length >= SMALLEST_FILE_BYTES) yield content;
    }
  }
}

async function whatItHides(source: ByteSource, policy: Policy): Promise<string | undefined> {
  const head = await source.read(0, MESSAGE_HEAD_BYTES);
  if (isEmail(head))
    return 'The file is an email, whose headers and attachments tell who sent it and from where';
  if (!hasAscii(head, 0, 'PK\x03\x04') && (await endsAsZip(source)))
    return "The file is a ZIP archive after other bytes, whose times and members' metadata cannot be removed";
  if (head.includes(0)) return undefined;
  for await (const file of base64FilesIn(source)) {
    const result = await clean(file, { policy: policyInside(policy) });
    const told = 'removed' in result ? TELLING.filter((kind) => result.removed.includes(kind)) : [];
    if (told.length > 0)
      return `The file holds a picture or another file as text, with metadata that cannot be removed there: ${describeRemoved(told)}`;
  }
  return undefined;
}

export async function findBuried(source: ByteSource, policy: Policy): Promise<Refusal | undefined> {
  const problem = await whatItHides(source, policy);
  return problem === undefined ? undefined : refusal('cannot_clean', problem);
}
