import { chunkParts } from '../../containers/riff.ts';
import { asU32le, type Part } from '../../join.ts';
import type { Dimensions } from '../../verdict.ts';

export const fileParts = (chunks: readonly Part[]): Part[] =>
  chunkParts('RIFF', ['WEBP', ...chunks]);

export const headerParts = (flags: number, { width, height }: Dimensions): Part[] =>
  chunkParts('VP8X', [
    asU32le(flags),
    ...[width, height].map((edge) => asU32le(edge - 1).slice(0, 3)),
  ]);
