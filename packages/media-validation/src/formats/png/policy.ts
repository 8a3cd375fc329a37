import { asDisplayed, fixedOrientationIn } from '../../metadata/exif.ts';
import type { Rules } from '../../policy.ts';
import {
  checkLength,
  malformed,
  metadata,
  misplaced,
  repeated,
  trailingData,
  Unreadable,
  type Place,
  type Report,
} from '../../refusal.ts';
import type { Dimensions } from '../../verdict.ts';
import { ruleFor } from './allowlist.ts';
import { checkAnimation } from './animation.ts';
import { readHeader, type Header } from './header.ts';
import { hasRightCrc, readChunks, type Chunk } from './reader.ts';

export function checkPng(bytes: Uint8Array, report: Report, options: Rules): Dimensions & Place {
  const chunks: Chunk[] = [];
  const seen = new Set<string>();
  let header: Header | undefined;
  let paletteEntries = 0;

  for (const chunk of readChunks(bytes)) {
    const { type, payload } = chunk;
    header ??= readHeader(chunk);
    const rule = ruleFor(chunk, options);
    if (!rule) {
      report(metadata(chunk));
      continue;
    }

    const length = rule.length({ colour: header.colour, paletteEntries, actual: payload.length });
    const resumesImageData = type === 'IDAT' && seen.has(type) && chunks.at(-1)?.type !== type;
    const isLate = resumesImageData || rule.before?.some((other) => seen.has(other));
    if (seen.has(type) && !rule.repeats) report(repeated(chunk));
    else if (length === undefined || isLate) report(misplaced(chunk));
    else checkLength(chunk, payload.length, length, report);

    if (!hasRightCrc(bytes, chunk, options)) report(malformed(chunk, 'has a wrong CRC'));
    if (type === 'PLTE') paletteEntries = Math.floor(payload.length / 3);
    if (type === 'IEND' && chunk.end < bytes.length) report(trailingData(chunk.end));
    seen.add(type);
    chunks.push(chunk);
  }

  if (!header || !seen.has('IDAT')) {
    throw new Unreadable(malformed({ element: 'PNG data', offset: 0 }, 'holds no picture'));
  }
  if (header.colour === 'indexed' && !seen.has('PLTE'))
    report(malformed(header, 'needs a palette, and there is none'));
  checkAnimation(chunks, header, report);
  const exif = chunks.find(({ type }) => type === 'eXIf');
  const { element, offset } = header;
  return { element, offset, ...asDisplayed(header, exif && fixedOrientationIn(exif.payload)) };
}
