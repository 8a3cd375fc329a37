import { u32be, u8, viewOf } from '../bytes.ts';
import { lengthOf, type Part } from '../join.ts';
import { malformed, Unreadable, type Place } from '../refusal.ts';

// RFC 8794. An element is an id, a length and a body, which is a value or more elements.

export const MAX_HEADER_BYTES = 12;

export interface ElementHeader {
  id: number;
  /** In the file: where the element starts, and where its body does. */
  offset: number;
  start: number;
  /** Infinite where a live recorder could not know it. */
  end: number;
}

export interface Element extends ElementHeader {
  body: Uint8Array;
}

export const placeOf = ({ id, offset }: ElementHeader): Place => ({
  element: `WebM element ${id.toString(16).toUpperCase()}`,
  offset,
});

/** The first byte's leading zeros say how many more there are. */
export const widthAt = (bytes: Uint8Array, at: number): number => Math.clz32(u8(bytes, at)) - 23;

export const uintOf = (bytes: Uint8Array): number =>
  bytes.reduce((value, byte) => value * 256 + byte, 0);

export function floatOf(bytes: Uint8Array): number {
  if (bytes.length === 4) return viewOf(bytes).getFloat32(0);
  return bytes.length === 8 ? viewOf(bytes).getFloat64(0) : 0;
}

/** A number of variable width, as lengths and track numbers are. All ones stand for "unknown". */
export function vintAt(bytes: Uint8Array, at: number): number {
  const width = widthAt(bytes, at);
  let value = u8(bytes, at) & (0xff >> width);
  let isUnknown = value === 0xff >> width;
  for (let index = 1; index < width; index++) {
    value = value * 256 + u8(bytes, at + index);
    isUnknown &&= bytes[at + index] === 0xff;
  }
  return isUnknown ? Infinity : value;
}

/** The header at `at` in `bytes`, if a whole one is there. It stands at `offset` in the file. */
export function headerIn(
  bytes: Uint8Array,
  at: number,
  offset: number = at,
): ElementHeader | undefined {
  const idWidth = widthAt(bytes, at);
  const width = idWidth + widthAt(bytes, at + idWidth);
  if (idWidth > 4 || width - idWidth > 8 || at + width > bytes.length) return undefined;
  const start = offset + width;
  const id = u32be(bytes, at) >>> (32 - 8 * idWidth);
  return { id, offset, start, end: start + vintAt(bytes, at + idWidth) };
}

export function* childrenOf(parent: Element): Generator<Element> {
  const { body, start } = parent;
  for (let at = 0; at < body.length;) {
    const child = headerIn(body, at, start + at);
    if (!child || child.end > start + body.length)
      throw new Unreadable(malformed(placeOf(parent), 'holds a broken element'));
    at = child.end - start;
    // Spelt out, since a spread here would cost more than all the rest.
    const { id, offset, end } = child;
    yield { id, offset, start: child.start, end, body: body.subarray(child.start - start, at) };
  }
}

export function childOf(parent: Element, id: number): Element | undefined {
  for (const child of childrenOf(parent)) if (child.id === id) return child;
  return undefined;
}

/** Big-endian, in as few bytes as it takes unless `width` says more. */
export function asUint(value: number, width = 1): number[] {
  const bytes: number[] = [];
  for (let rest = value; rest > 0 || bytes.length < width; rest = Math.floor(rest / 256))
    bytes.unshift(rest % 256);
  return bytes;
}

export function asFloat(value: number): Uint8Array {
  const bytes = new Uint8Array(8);
  viewOf(bytes).setFloat64(0, value);
  return bytes;
}

export function headerOf(id: number, length: number): number[] {
  let width = 1;
  while (length >= 2 ** (7 * width) - 1) width++;
  const [first = 0, ...rest] = asUint(length, width);
  return [...asUint(id), first | (0x100 >> width), ...rest];
}

export const element = (id: number, body: readonly Part[]): Part[] => [
  headerOf(id, lengthOf(body)),
  ...body,
];
