import { codecOf, FULL_SEGMENT, type XiphCodec } from '../../audio/xiph.ts';
import type { ByteSource } from '../../byte-source.ts';
import { hasAscii } from '../../bytes.ts';
import { join } from '../../join.ts';
import { elementCounter } from '../../limits.ts';
import { malformed, refusal, refusalAt, Unreadable, type Place } from '../../refusal.ts';
import type { FileType } from '../../verdict.ts';
import { FLAGS, pageIn, readPages, type Page } from './pages.ts';

export const OGG: FileType = { mimeType: 'audio/ogg', ext: 'ogg' };

const VIDEO_SIGNATURES = ['\x80theora', '\x01video', 'OVP80', 'BBCD'];
/** An index of the other streams, which players do without. */
const SKELETON = 'fishead\0';
const MAX_HEADER_BYTES = 64 << 20;

/** The first page of every stream comes before any other, and names its codec. */
export function typeOfOgg(head: Uint8Array): FileType | undefined {
  if (!hasAscii(head, 0, 'OggS\0')) return undefined;
  let ext = OGG.ext;
  for (let page = pageIn(head, 0); page && page.flags & FLAGS.first;) {
    const { body } = page;
    if (VIDEO_SIGNATURES.some((signature) => hasAscii(body, 0, signature)))
      return { mimeType: 'video/ogg', ext: 'ogv' };
    ext = codecOf(body)?.ext ?? ext;
    const next = page.offset + page.bytes.length;
    page = pageIn(head.subarray(next), next);
  }
  return { ...OGG, ext };
}

/** One recording. A file can hold several in a row. */
export interface Stream extends Place {
  codec: XiphCodec;
  serial: number;
  /** The header, the comments and any tables. */
  packets: Uint8Array[];
}

export type Item =
  /** `page` completes the headers. `sound` is the rest of it, which by the rules is empty. */
  | { kind: 'headers'; stream: Stream; page: Page; sound: Pick<Page, 'segments' | 'body'> }
  | { kind: 'sound' | 'part of the headers' | 'index'; page: Page };

function openStream(page: Page, isAfterSound: boolean): Stream {
  const codec = codecOf(page.body);
  if (!codec)
    throw new Unreadable(refusal('unsupported_codec', 'The Ogg file is neither Opus nor Vorbis'));
  if (!isAfterSound)
    throw new Unreadable(refusal('unsupported_codec', 'The Ogg file has several sounds at once'));
  const place = { element: `${codec.name} header`, offset: page.offset };
  return { ...place, codec, serial: page.serial, packets: [] };
}

/** Gives every page with its part in the file. */
export async function* readItems(source: ByteSource): AsyncGenerator<Item> {
  const countStream = elementCounter(10_000, 'recordings');
  let stream: Stream | undefined;
  let indexSerial: number | undefined;
  let unfinished: Uint8Array[] = [];
  const lacksHeaders = ({ packets, codec }: Stream): boolean =>
    packets.length < codec.headerPackets;

  for await (const page of readPages(source)) {
    if (page.flags & FLAGS.first) {
      countStream(page);
      if (hasAscii(page.body, 0, SKELETON)) indexSerial = page.serial;
      else stream = openStream(page, !stream || !lacksHeaders(stream));
    }
    if (page.serial !== stream?.serial) {
      if (page.serial !== indexSerial)
        throw new Unreadable(malformed(page, 'belongs to no stream'));
      yield { kind: 'index', page };
    } else if (!lacksHeaders(stream)) {
      yield { kind: 'sound', page };
    } else {
      if (page.offset - stream.offset > MAX_HEADER_BYTES)
        throw new Unreadable(refusalAt('too_complex', stream, 'is longer than 64 MiB'));
      let [used, start, at] = [0, 0, 0];
      for (const length of page.segments) {
        if (!lacksHeaders(stream)) break;
        [used, at] = [used + 1, at + length];
        if (length === FULL_SEGMENT) continue;
        stream.packets.push(join([...unfinished, page.body.subarray(start, at)]));
        [unfinished, start] = [[], at];
      }
      if (start < at) unfinished.push(page.body.subarray(start, at));
      const sound = { segments: page.segments.subarray(used), body: page.body.subarray(at) };
      yield lacksHeaders(stream)
        ? { kind: 'part of the headers', page }
        : { kind: 'headers', stream, page, sound };
    }
  }
  if (!stream || lacksHeaders(stream))
    throw new Unreadable(malformed({ element: 'Ogg data', offset: 0 }, 'lacks its headers'));
}
