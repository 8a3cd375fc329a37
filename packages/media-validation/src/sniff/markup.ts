import { readTail, type ByteSource } from '../byte-source.ts';
import type { FileType } from '../verdict.ts';

const HTML = { mimeType: 'text/html', ext: 'html' };
const SVG = { mimeType: 'image/svg+xml', ext: 'svg' };
const JAVASCRIPT = { mimeType: 'text/javascript', ext: 'js' };

/** White space, comments, processing instructions and a document type other than HTML's. */
const PROLOG = /^(?:\s+|<!--.*?-->|<\?.*?>|<!doctype(?!\s+html)[^[>]*(?:\[.*?\]\s*)?>)/is;
const FIRST_TAG = /^<(?:!doctype\s+|[\w.-]+:)?([a-z]+)[\s/>]/i;

const DOCUMENT_TAGS = new Set(['html', 'head', 'body', 'frameset']);
/** Markdown can open with these too, but then goes on as text instead of ending with a tag. */
const EMBEDDABLE_TAGS = new Map([
  ['svg', SVG],
  ['script', HTML],
  ['iframe', HTML],
]);

/** Markup is ASCII, so dropping zeros and byte order marks reads it in every Unicode encoding. */
function asciiOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes.filter((byte) => byte !== 0 && byte < 0xfe));
}

function skipProlog(text: string): string {
  let rest = text;
  for (let match = PROLOG.exec(rest); match; match = PROLOG.exec(rest))
    rest = rest.slice(match[0].length);
  return rest;
}

/** Recognises the text that a browser or a JavaScript runtime would run. */
export async function activeTextType(
  source: ByteSource,
  head: Uint8Array,
): Promise<FileType | undefined> {
  if (!/^\s*(?:$|[<#])/.test(asciiOf(head.subarray(0, 64)))) return undefined;
  const text = asciiOf(head);
  if (/^#!\S*\/(?:env +(?:-S +)?)?(?:node|deno|bun)\s/.test(text)) return JAVASCRIPT;

  const tag = FIRST_TAG.exec(skipProlog(text))?.[1]?.toLowerCase() ?? '';
  if (DOCUMENT_TAGS.has(tag)) return HTML;
  const embeddable = EMBEDDABLE_TAGS.get(tag);
  if (!embeddable) return undefined;
  return asciiOf(await readTail(source, 1024))
    .trimEnd()
    .endsWith('>')
    ? embeddable
    : undefined;
}
