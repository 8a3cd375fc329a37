import { u16be, u8 } from '../../bytes.ts';
import { elementCounter } from '../../limits.ts';
import {
  malformed,
  refusalAt,
  truncated,
  Unreadable,
  type Place,
  type Refusal,
} from '../../refusal.ts';
import { endOfScan, isRestart, skipFill } from './scan.ts';

export interface Segment extends Place {
  /** As in ITU-T T.81, such as `SOF0` or `APP1`, in hex for a reserved marker, or `STRAY`. */
  name: string;
  marker: number;
  /** What follows the length field. */
  payload: Uint8Array;
  /** For SOS this is past the entropy-coded data. */
  end: number;
}

/** Encoders write about ten. Each costs the decoder a pass over the whole picture. */
const MAX_SCANS = 100;
/** That many scans can use about 110,000. */
const MAX_TABLE_BYTES = 500_000;

const NAMES: Record<number, string> = {
  0x01: 'TEM',
  0xc4: 'DHT',
  0xc8: 'JPG',
  0xcc: 'DAC',
  0xd8: 'SOI',
  0xd9: 'EOI',
  0xda: 'SOS',
  0xdb: 'DQT',
  0xdc: 'DNL',
  0xdd: 'DRI',
  0xf7: 'SOF55',
  0xfe: 'COM',
};

const hasNoLength = (marker: number): boolean =>
  marker === 0x01 || (marker >= 0xd0 && marker <= 0xd9);

function nameOf(marker: number): string {
  const named = NAMES[marker];
  if (named) return named;
  if (marker >> 4 === 0xc) return `SOF${marker & 0xf}`;
  if (marker >> 4 === 0xe) return `APP${marker & 0xf}`;
  if (isRestart(marker)) return `RST${marker & 0xf}`;
  return (0xff00 + marker).toString(16).toUpperCase();
}

const MARKERS = Array.from({ length: 256 }, (_, marker) => {
  const name = nameOf(marker);
  return { name, element: `JPEG segment ${name}` };
});

const pastLimit = (place: Place, limit: string): Unreadable =>
  new Unreadable(refusalAt('too_complex', place, `is past the limit of ${limit}`));

export const isFrame = ({ name }: Segment): boolean => name.startsWith('SOF');

export const noPicture = (): Refusal =>
  malformed({ element: 'JPEG data', offset: 0 }, 'holds no picture');

export const notASegment = (place: Place): Refusal => malformed(place, 'is not a segment');

/**
 * Yields the segments after SOI, up to and including EOI. Decoders skip the stray bytes that some
 * editors leave between headers. After a scan, such bytes are the rest of a damaged one.
 */
export function* readSegments(bytes: Uint8Array): Generator<Segment> {
  const count = elementCounter();
  let [scans, tableBytes] = [0, 0];
  for (let offset = 2; ;) {
    const markerAt = skipFill(bytes, offset);
    if (markerAt >= bytes.length) throw new Unreadable(truncated({ element: 'JPEG data', offset }));
    if (markerAt === offset) {
      const stray = { element: 'JPEG data', offset };
      const end = endOfScan(bytes, offset);
      if (scans > 0 || end > bytes.length) throw new Unreadable(notASegment(stray));
      count(stray);
      yield { ...stray, name: 'STRAY', marker: 0, payload: bytes.subarray(offset, end), end };
      offset = end;
      continue;
    }

    const marker = u8(bytes, markerAt);
    const { name, element } = MARKERS[marker] as (typeof MARKERS)[number];
    const place = { element, offset };
    count(place);

    const start = markerAt + (hasNoLength(marker) ? 1 : 3);
    const payloadEnd = hasNoLength(marker) ? start : markerAt + 1 + u16be(bytes, markerAt + 1);
    const end = name === 'SOS' ? endOfScan(bytes, payloadEnd) : payloadEnd;
    if (Math.max(start, end) > bytes.length) throw new Unreadable(truncated(place));
    if (payloadEnd < start) throw new Unreadable(malformed(place, 'has an impossible length'));

    if (name === 'SOS') scans += 1;
    if (name === 'DHT' || name === 'DQT') tableBytes += end - start;
    if (scans > MAX_SCANS) throw pastLimit(place, `${MAX_SCANS} scans`);
    if (tableBytes > MAX_TABLE_BYTES) throw pastLimit(place, `${MAX_TABLE_BYTES} bytes of tables`);

    yield {
      element,
      offset,
      name,
      marker,
      payload: bytes.subarray(start, payloadEnd),
      end,
    };
    if (name === 'EOI') return;
    offset = end;
  }
}

/** A DQT or DHT segment is a run of tables that each give their own length. */
const LENGTH_OF_TABLE = {
  DQT: (payload: Uint8Array, at: number): number => (u8(payload, at) >> 4 === 0 ? 65 : 129),
  DHT(payload: Uint8Array, at: number): number {
    let length = 17;
    for (let bits = 1; bits <= 16; bits++) length += u8(payload, at + bits);
    return length;
  },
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
export function readTables(kind: TableKind, payload: Uint8Array): Uint8Array[] {
  const tables: Uint8Array[] = [];
  for (let at = 0; at < payload.length;) {
    const end = at + LENGTH_OF_TABLE[kind](payload, at);
    tables.push(payload.subarray(at, end));
    at = end;
  }
  return tables;
}
