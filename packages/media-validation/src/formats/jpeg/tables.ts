import { u8 } from '../../bytes.ts';

/** A DQT or DHT segment is a run of tables that each give their own length. */
const LENGTH_OF_TABLE = {
  DQT: (payload: Uint8Array, at: number): number => (u8(payload, at) >> 4 === 0 ? 65 : 129),
  DHT: (payload: Uint8Array, at: number): number =>
    payload.subarray(at + 1, at + 17).reduce((length, codes) => length + codes, 17),
};

type TableKind = keyof typeof LENGTH_OF_TABLE;

/** What the tables add up to, which in a sound segment is the length of its payload. */
export function tablesLength(kind: TableKind, payload: Uint8Array): number {
  let at = 0;
  do at += LENGTH_OF_TABLE[kind](payload, at);
  while (at < payload.length);
  return at;
}

/** The last one may be cut short. */
export function* readTables(kind: TableKind, payload: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < payload.length;) {
    const end = at + LENGTH_OF_TABLE[kind](payload, at);
    yield payload.subarray(at, end);
    at = end;
  }
}
