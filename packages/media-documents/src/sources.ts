import type { ByteSource } from '@buzz/media-validation';
import { haveSameBytes, join, readAll } from '@buzz/media-validation/format';
import { LIMITS, MIB, pastLimit } from './limits.ts';

export async function* piecesOf(source: ByteSource, length = MIB): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < source.size; at += length) yield await source.read(at, length);
}

export function readWhole(source: ByteSource, subject: string): Promise<Uint8Array> {
  if (source.size > LIMITS.wholeBytes) throw pastLimit(subject, `${LIMITS.wholeBytes / MIB} MiB`);
  return readAll(source);
}

export async function haveSameContent(a: ByteSource, b: ByteSource): Promise<boolean> {
  if (a === b || a.size !== b.size) return a === b;
  for (let at = 0; at < a.size; at += MIB)
    if (!haveSameBytes(await a.read(at, MIB), await b.read(at, MIB))) return false;
  return true;
}

const BLOCK_BYTES = 64 * 1024;

/** Serves small reads from a block, so that an archive of small members does not take a read for each. */
export function buffered(source: ByteSource): ByteSource {
  let last: { start: number; bytes: Promise<Uint8Array> } | undefined;
  return {
    size: source.size,
    async read(offset, length) {
      if (length > BLOCK_BYTES / 4) return source.read(offset, length);
      if (!last || offset < last.start || offset + length > last.start + BLOCK_BYTES)
        last = { start: offset, bytes: source.read(offset, BLOCK_BYTES) };
      const { start, bytes } = last;
      return (await bytes).subarray(offset - start, offset - start + length);
    },
  };
}

/** Content that is made again when it is read. Of all that one deferrer gives, only the last read stays in memory. */
export function deferrer(): (size: number, make: () => Promise<ByteSource>) => ByteSource {
  let last: { make: unknown; made: Promise<ByteSource> } | undefined;
  return (size, make) => ({
    size,
    async read(offset, length) {
      if (last?.make !== make) last = { make, made: make() };
      return (await last.made).read(offset, length);
    },
  });
}

interface Cursor {
  pieces: AsyncIterator<Uint8Array>;
  /** The last pieces, so that a short step back costs nothing. */
  recent: Uint8Array[];
  start: number;
  end: number;
}

/** Each pass over a large member of a tar.gz needs one, or it would start from the archive's beginning. */
const MAX_CURSORS = 8;
const RECENT_BYTES = 2 * MIB;

/** Random access to a stream that can only be read forwards, but can be started again. */
export function replayed(size: number, restart: () => AsyncIterator<Uint8Array>): ByteSource {
  let cursors: Cursor[] = [];
  let turn: Promise<unknown> = Promise.resolve();

  async function read(offset: number, length: number): Promise<Uint8Array> {
    const end = Math.min(offset + length, size);
    if (offset >= end) return new Uint8Array();
    const [cursor = { pieces: restart(), recent: [], start: 0, end: 0 }] = cursors
      .filter(({ start }) => start <= offset)
      .sort((a, b) => b.start - a.start);
    cursors = [cursor, ...cursors.filter((other) => other !== cursor)].slice(0, MAX_CURSORS);

    while (cursor.end < end) {
      const next = await cursor.pieces.next();
      if (next.done) break;
      cursor.recent.push(next.value);
      cursor.end += next.value.length;
      forget(cursor, Math.min(offset, cursor.end - RECENT_BYTES));
    }
    let at = cursor.start;
    const wanted = cursor.recent.map((piece) => {
      const from = at;
      at += piece.length;
      return piece.subarray(Math.max(0, offset - from), Math.max(0, end - from));
    });
    forget(cursor, cursor.end - RECENT_BYTES);
    return join(wanted);
  }

  return {
    size,
    read(offset, length) {
      const result = turn.then(() => read(offset, length));
      turn = result.then(ignore, ignore);
      return result;
    },
  };
}

const ignore = (): void => {};

function forget(cursor: Cursor, before: number): void {
  for (let first; (first = cursor.recent[0]) && cursor.start + first.length <= before;) {
    cursor.start += first.length;
    cursor.recent.shift();
  }
}
