import { readTail, type ByteSource } from '../byte-source.ts';
import type { FileType } from '../verdict.ts';
import { asciiOf } from './text.ts';

const HTML = { mimeType: 'text/html', ext: 'html' };
const SVG = { mimeType: 'image/svg+xml', ext: 'svg' };
const JAVASCRIPT = { mimeType: 'text/javascript', ext: 'js' };

/** White space, comments, processing instructions and a document type other than HTML's. */
const PROLOG = /^(?:\s+|<!--.*?-->|<\?.*?>|<!doctype(?!\s+html)[^[>]*(?:\[.*?\]\s*)?>)/is;
const FIRST_TAG = /^<(?:!doctype\s+|[\w.-]+:)?([a-z]+)[\s/>]/i;

const DOCUMENT_TAGS = new Set(['html', 'head', 'body', 'frameset']);
/** Markdown and components can open with these too, but do not end as a page does. */
const PAGE_OPENING_TAGS = new Set(['script', 'iframe', 'meta', 'title']);
const PAGE_END = /<\/(?:script|iframe|body|html)\s*>$/i;
const SVG_END = /<\/(?:[\w.-]+:)?svg\s*>$/i;
const LONE_TAG = /^<[^<>]*\/>\s*$/;

function skipProlog(text: string): string {
  let rest = text;
  for (let match = PROLOG.exec(rest); match; match = PROLOG.exec(rest))
    rest = rest.slice(match[0].length);
  return rest;
}

async function endOfContent(source: ByteSource): Promise<string> {
  return asciiOf(await readTail(source, 4096))
    .replace(/<!--.*?-->/gs, '')
    .trimEnd();
}

/** Recognises the text that a browser or a JavaScript runtime would run. */
export async function activeTextType(
  source: ByteSource,
  head: Uint8Array,
): Promise<FileType | undefined> {
  if (!/^\s*(?:$|[<#])/.test(asciiOf(head.subarray(0, 64)))) return undefined;
  const text = asciiOf(head);
  if (/^#!\S*\/(?:env +(?:-S +)?)?(?:node|deno|bun)\s/.test(text)) return JAVASCRIPT;

  const content = skipProlog(text);
  const tag = FIRST_TAG.exec(content)?.[1]?.toLowerCase() ?? '';
  if (DOCUMENT_TAGS.has(tag)) return HTML;
  if (PAGE_OPENING_TAGS.has(tag) && PAGE_END.test(await endOfContent(source))) return HTML;
  const isSvg =
    tag === 'svg' && (LONE_TAG.test(content) || SVG_END.test(await endOfContent(source)));
  return isSvg ? SVG : undefined;
}
