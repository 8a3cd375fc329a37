// A PNG whose structure has been checked, as a list of frames that can be changed and written again.

import { u32be } from '../../bytes.ts';
import { asU32be, join, type Part } from '../../join.ts';
import { readHeader, type Header } from './header.ts';
import { PNG_SIGNATURE, readChunks, type Chunk } from './reader.ts';
import type { Layout } from './rows.ts';
import { pngChunk } from './writer.ts';

export interface Frame {
  /** The payload of its fcTL, after the sequence number. A default image outside the animation has none. */
  control?: Uint8Array;
  /** One zlib stream, in pieces. */
  data: Uint8Array[];
}

export interface Frames {
  header: Header;
  /** The payloads of the other chunks before the first picture data, and after it. */
  before: Map<string, Uint8Array>;
  after: Map<string, Uint8Array>;
  frames: Frame[];
}

export function readFrames(file: Uint8Array): Frames {
  const chunks = [...readChunks(file)];
  const png: Frames = {
    header: readHeader(chunks[0] as Chunk),
    before: new Map(),
    after: new Map(),
    frames: [],
  };
  for (const { type, payload } of chunks) {
    if (type === 'IDAT' && png.frames.length === 0) png.frames.push({ data: [] });
    if (type === 'fcTL') png.frames.push({ control: payload.subarray(4), data: [] });
    else if (type === 'IDAT') png.frames[0]?.data.push(payload);
    else if (type === 'fdAT') png.frames.at(-1)?.data.push(payload.subarray(4));
    else (png.frames[0]?.data.length ? png.after : png.before).set(type, payload);
  }
  return png;
}

export function writeFrames({ before, after, frames }: Omit<Frames, 'header'>): Uint8Array {
  let sequence = 0;
  const numbered = (type: string, payload: Uint8Array): Part =>
    pngChunk(type, asU32be(sequence++), payload);
  const others = (chunks: Frames['before']): Part[] =>
    [...chunks].map(([type, payload]) => pngChunk(type, payload));
  const pictures = frames.flatMap(({ control, data }, index) => [
    ...(control ? [numbered('fcTL', control)] : []),
    ...data.map((piece) => (index === 0 ? pngChunk('IDAT', piece) : numbered('fdAT', piece))),
  ]);
  return join([PNG_SIGNATURE, ...others(before), ...pictures, ...others(after)]);
}

export function layoutOf(
  { control }: Frame,
  header: Header,
): Layout & { left: number; top: number } {
  if (!control) return { ...header, left: 0, top: 0 };
  const [width, height] = [u32be(control, 0), u32be(control, 4)];
  return { ...header, width, height, left: u32be(control, 8), top: u32be(control, 12) };
}
