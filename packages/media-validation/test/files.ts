import { crc32 } from 'node:zlib';
import { expect } from 'vitest';
import { validate } from '../src/index.ts';

/** Joins buffers, arrays of bytes and Latin-1 strings. */
export const bytes = (...parts) =>
  Buffer.concat(
    parts.map((part) =>
      typeof part === 'string' ? Buffer.from(part, 'latin1') : Buffer.from(part),
    ),
  );

export const zeros = (length) => Buffer.alloc(length);
export const u32 = (...values) =>
  bytes(...values.map((value) => [value >>> 24, value >>> 16, value >>> 8, value]));
export const u32le = (value) => Buffer.from(u32(value).toReversed());
export const splice = (file, at, removed, ...added) =>
  bytes(file.subarray(0, at), ...added, file.subarray(at + removed));
export const overwrite = (file, at, ...parts) => splice(file, at, bytes(...parts).length, ...parts);

export function pngChunk(type, ...payload) {
  const body = bytes(type, ...payload);
  return bytes(u32(body.length - 4), body, u32(crc32(body)));
}

/** The first refusal as `code element`, or `ok`. */
export async function outcome(file, options = {}) {
  const verdict = await validate(file, options);
  return verdict.ok
    ? 'ok'
    : `${verdict.refusals[0].code} ${verdict.refusals[0].element ?? ''}`.trim();
}

export async function expectOutcome(file, expected) {
  expect(await outcome(file)).toBe(expected);
}
