// Edits XML where it lies. All that no rule touches keeps its bytes, and no entity is expanded.
import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { hasAscii, indexOfAscii } from '@buzz/media-validation/format';
import type { Job } from '../../job.ts';
import { damaged, LIMITS, pastLimit } from '../../limits.ts';
import { readWhole } from '../../sources.ts';
import { Document } from './document.ts';
import { Element, isSpace } from './element.ts';

export interface XmlRules {
  /** Sees each element as it opens, except those within one that was removed or replaced. */
  element: (element: Element) => void;
  /** Sees each comment and processing instruction, and says whether it stays. By default all do. */
  aside?: (text: string) => boolean;
  /** Lets `<br>` stand without an end, as in HTML. */
  isLoose?: boolean;
}

const [OPEN, CLOSE, SLASH, BANG, QUESTION] = [0x3c, 0x3e, 0x2f, 0x21, 0x3f];
const [QUOTE, APOSTROPHE, BRACKET, END_BRACKET] = [0x22, 0x27, 0x5b, 0x5d];

const notWellFormed = (at: number): Error => damaged(`The XML is not well formed at byte ${at}`);

function after(bytes: Uint8Array, ending: string, from: number): number {
  const at = indexOfAscii(bytes, ending, from);
  if (at === -1) throw notWellFormed(from);
  return at + ending.length;
}

/** Where a tag or a document type ends. A `>` between quotes or brackets does not end it. */
function endOfTag(bytes: Uint8Array, start: number): number {
  let brackets = 0;
  for (let at = start + 1; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === CLOSE && brackets === 0) return at + 1;
    if (byte === QUOTE || byte === APOSTROPHE) {
      at = bytes.indexOf(byte, at + 1);
      if (at === -1) break;
    } else if (byte === BRACKET) brackets += 1;
    else if (byte === END_BRACKET) brackets -= 1;
    else if (byte === OPEN && hasAscii(bytes, at, '<!--')) at = after(bytes, '-->', at + 4) - 1;
    else if (byte === OPEN && bytes[start + 1] !== BANG) break;
  }
  throw notWellFormed(start);
}

function endOfName(bytes: Uint8Array, start: number): number {
  let at = start;
  for (
    ;
    !isSpace(bytes[at]) && bytes[at] !== SLASH && bytes[at] !== CLOSE && at < bytes.length;
    at++
  )
    if (bytes[at] === QUOTE || bytes[at] === APOSTROPHE) throw notWellFormed(at);
  if (at === start) throw notWellFormed(at);
  return at;
}

/** UTF-16 becomes UTF-8. Other encodings spell markup as ASCII does, and are edited as they are. */
export function narrowed(bytes: Uint8Array): Uint8Array {
  const isLittle = hasAscii(bytes, 0, '\xff\xfe') || hasAscii(bytes, 0, '<\0');
  if (!isLittle && !hasAscii(bytes, 0, '\xfe\xff') && !hasAscii(bytes, 0, '\0<')) return bytes;
  const text = new TextDecoder(isLittle ? 'utf-16le' : 'utf-16be').decode(bytes);
  if (/^\s*[^\s<]/.test(text) || text.includes('\0'))
    throw damaged('The XML starts as UTF-16 does, but is in another encoding');
  return new TextEncoder().encode(
    text.replace(/^(<\?xml[^>]{0,80}encoding=.)utf-16\w*/i, '$1UTF-8'),
  );
}

function walk(document: Document, rules: XmlRules): void {
  const { bytes, budget } = document;
  let open: Element | undefined;
  for (let at = bytes.indexOf(OPEN), end; at !== -1; at = bytes.indexOf(OPEN, end)) {
    budget.step();
    const second = bytes[at + 1];
    if (second === SLASH) {
      end = after(bytes, '>', at);
      if (rules.isLoose && hasAscii(bytes, at, '</br>')) continue;
      if (!open || !hasAscii(bytes, at + 2, open.name)) throw notWellFormed(at);
      open.close(at, end);
      open = open.parent;
    } else if (second === QUESTION || hasAscii(bytes, at, '<!--')) {
      end = after(bytes, second === QUESTION ? '?>' : '-->', at + 2);
      if (!open?.isGone && rules.aside?.(document.decode(at, end)) === false)
        document.replace(at, end, '');
    } else if (hasAscii(bytes, at, '<![CDATA[')) {
      end = after(bytes, ']]>', at);
    } else if (second === BANG) {
      end = endOfTag(bytes, at);
      document.declare(at, end);
    } else {
      end = endOfTag(bytes, at);
      const element = new Element(document, open, at, endOfName(bytes, at + 1), end);
      if (element.depth > LIMITS.nesting) throw pastLimit('XML', `${LIMITS.nesting} levels`);
      if (!element.isGone) rules.element(element);
      if (bytes[end - 2] === SLASH || (rules.isLoose && element.name === 'br'))
        element.close(end, end);
      else open = element;
    }
  }
  if (open) throw notWellFormed(bytes.length);
}

/** Gives `source` itself where the rules change nothing. */
export async function editXml(source: ByteSource, job: Job, rules: XmlRules): Promise<ByteSource> {
  const document = new Document(narrowed(await readWhole(source, 'XML')), job.budget);
  walk(document, rules);
  const edited = document.edited();
  return edited ? toByteSource(edited) : source;
}
