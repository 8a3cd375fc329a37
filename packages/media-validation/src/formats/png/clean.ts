import { haveSameBytes } from '../../bytes.ts';
import type { Rules } from '../../policy.ts';
import { FULL_RANGE_RGB, ruleFor } from './allowlist.ts';
import { readHeader, type Header } from './header.ts';
import { hasRightCrc, PNG_SIGNATURE, readChunks, type Chunk } from './reader.ts';
import { Unreadable, type Refusal } from '../../refusal.ts';
import { asU16be } from '../../join.ts';
import { orientationBlock, readExif } from '../../metadata/exif.ts';
import { noteTrailer } from '../../metadata/trailer.ts';
import type { NoteRemoval } from '../../clean/removed.ts';
import type { Look } from '../../images/look.ts';
import { readUntilCut, type Picture } from '../../images/picture.ts';
import { pngChunk, profilePayload } from './writer.ts';
import { colourOf } from './colour.ts';
import { noteChunks } from './metadata.ts';
import { findHiddenInPng } from './hidden.ts';

const COLOUR = ['gAMA', 'cHRM', 'sRGB'];
const OF_LOOK = ['iCCP', 'cICP', 'eXIf'];
const ANIMATION = ['acTL', 'fcTL', 'fdAT'];

/** Damage to these is for the validator to name. A damaged hint is dropped, as viewers ignore it. */
function essentials(header: Header, headers: readonly Chunk[]): string[] {
  return [
    'IHDR',
    'IDAT',
    ...(header.colour === 'indexed' ? ['PLTE'] : []),
    ...(headers.some(({ type }) => type === 'acTL') ? ANIMATION : []),
  ];
}

/** Some encoders write more transparency entries than the palette has colours. */
function fitted(bytes: Uint8Array, chunk: Chunk, length: number): Uint8Array | undefined {
  const { type, payload, offset, end } = chunk;
  if (!hasRightCrc(bytes, chunk)) return undefined;
  if (payload.length === length) return bytes.subarray(offset, end);
  return type === 'tRNS' && payload.length > length
    ? pngChunk(type, payload.subarray(0, length))
    : undefined;
}

const IEND = pngChunk('IEND');

/** The chunks before IEND, which some writers leave out, and where the picture ends. */
function readToEnd(bytes: Uint8Array): { chunks: Chunk[]; end: number; cut?: Refusal } {
  const { elements, cut } = readUntilCut(readChunks(bytes));
  const end = elements.at(-1)?.end ?? 0;
  if (!cut) return { chunks: elements.length > 1 ? elements.slice(0, -1) : elements, end };
  const lacksOnlyEnd =
    elements.some(({ type }) => type === 'IDAT') &&
    bytes.subarray(end).every((byte, at) => byte === IEND[at]);
  if (!lacksOnlyEnd) throw new Unreadable(cut);
  return { chunks: elements, end, cut };
}

function lookChunks({ orientation = 1, profile, cicp }: Look): Uint8Array[] {
  return [
    ...(profile ? [pngChunk('iCCP', profilePayload(profile))] : []),
    ...(cicp ? [pngChunk('cICP', [cicp.primaries, cicp.transfer], asU16be(FULL_RANGE_RGB))] : []),
    ...(orientation === 1 ? [] : [pngChunk('eXIf', orientationBlock(orientation))]),
  ];
}

export function takeApartPng(bytes: Uint8Array, note: NoteRemoval, options: Rules): Picture {
  const { chunks, end: pictureEnd, cut } = readToEnd(bytes);
  const header = readHeader(chunks[0] as Chunk);
  const isGrey = header.colour.startsWith('grey');
  const headers = chunks.slice(
    0,
    chunks.findIndex(({ type }) => type === 'IDAT'),
  );
  const { replacement, profile, cicp } = colourOf(headers, isGrey ? 'grey' : 'rgb', note);
  const essential = essentials(header, headers);
  // A suggested palette and its histogram change no picture.
  const unwanted = ['PLTE', 'hIST', ...ANIMATION, ...OF_LOOK, ...(replacement ? COLOUR : [])];

  const kept = new Map<Chunk, Uint8Array>();
  const seen = new Set<string>();
  let paletteEntries = 0;
  const copyOfHint = (chunk: Chunk): Uint8Array | undefined => {
    const rule = unwanted.includes(chunk.type) ? undefined : ruleFor(chunk, options);
    if (!rule || seen.has(chunk.type) || rule.before?.some((type) => seen.has(type)))
      return undefined;
    const isEarly =
      header.colour === 'indexed' && !seen.has('PLTE') && ['bKGD', 'tRNS'].includes(chunk.type);
    const length = rule.length({
      colour: header.colour,
      paletteEntries,
      actual: chunk.payload.length,
    });
    return length === undefined || isEarly ? undefined : fitted(bytes, chunk, length);
  };
  for (const chunk of chunks) {
    const { type, payload, offset, end } = chunk;
    const copy = essential.includes(type) ? bytes.subarray(offset, end) : copyOfHint(chunk);
    if (!copy) continue;
    if (type === 'PLTE') paletteEntries = Math.floor(payload.length / 3);
    seen.add(type);
    kept.set(chunk, copy);
  }
  noteChunks(
    chunks.filter((chunk) => !kept.has(chunk) && !OF_LOOK.includes(chunk.type)),
    note,
  );
  noteTrailer(bytes.subarray(pictureEnd), note);

  const { orientation } = readExif(chunks.find(({ type }) => type === 'eXIf')?.payload, note);
  const copies = [...kept.values()].toSpliced(1, 0, ...(replacement ?? []));
  const hints = [
    ...(replacement ?? []),
    ...[...kept].flatMap(([{ type }, copy]) =>
      type === 'tEXt' || COLOUR.includes(type) ? [copy] : [],
    ),
  ];
  return {
    coding: {
      format: 'png',
      isGrey,
      hasPalette: header.colour === 'indexed',
      has16Bits: header.bitDepth === 16,
    },
    frames: seen.has('acTL') ? chunks.filter(({ type }) => type === 'fcTL').length : undefined,
    look: { orientation, profile, cicp, hints },
    assemble(look) {
      // Hints that came with another file's look, where this one has new pixels.
      const added = (look.hints ?? []).filter(
        (hint) => !hints.some((own) => haveSameBytes(own, hint)),
      );
      return [PNG_SIGNATURE, ...copies.toSpliced(1, 0, ...lookChunks(look), ...added), IEND];
    },
    findHidden: findHiddenInPng,
    missingEnd: cut,
  };
}
