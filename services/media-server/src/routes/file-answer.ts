import type { ReadableFile } from '@buzz/media-library';
import { servingOf } from '@buzz/media-validation';
import { Readable } from 'node:stream';
import { ON_EVERY_ANSWER, type Answer, type Headers } from '../http/answer.ts';
import { isCached, requestedRange } from '../http/conditions.ts';
import { andThen, headerOf, type Eventually, type Exchange } from '../http/context.ts';
import { notFound } from '../http/errors.ts';

/** A cache asks before each use of a public file, and keeps no other. So a delete holds everywhere. */
const CACHE_CONTROL = { public: 'public, no-cache', private: 'private, no-store' };

/** Browsers centre and fit a picture that is opened on its own with inline styles. */
const SANDBOX = "default-src 'none'; style-src 'unsafe-inline'; sandbox";
/** Opened on its own, video or sound is a page that fetches the file again, from its own origin. */
const PLAYER_SANDBOX = "default-src 'none'; media-src 'self'; sandbox allow-same-origin";

export interface Presentation {
  audience: keyof typeof CACHE_CONTROL;
  etag: string;
  /** What the file is saved as. */
  name: string;
  more?: Headers;
}

export interface FileHeaders {
  audience: Presentation['audience'];
  etag: string;
  /** For a 304. */
  caching: Headers;
  whole: Headers;
  wholeList: string[];
}

/** RFC 6266: a name that is not plain ASCII is given twice, and exactly only in the second form. */
function fileNameOf(name: string): string {
  const plain = name.replace(/[^ -~]|["\\%]/gu, '_');
  if (plain === name) return `filename="${name}"`;
  const encoded = Buffer.from(name)
    .toString('latin1')
    .replace(/[^\w.-]/g, (byte) => `%${Buffer.from(byte, 'latin1').toString('hex').toUpperCase()}`);
  return `filename="${plain}"; filename*=UTF-8''${encoded}`;
}

export function fileHeaders(
  file: ReadableFile,
  { audience, etag, name, more }: Presentation,
): FileHeaders {
  const { disposition, contentType } = servingOf(file.mimeType);
  const isPlayed = disposition === 'inline' && !contentType.startsWith('image/');
  const caching = { ...ON_EVERY_ANSWER, ETag: etag, 'Cache-Control': CACHE_CONTROL[audience] };
  const whole = {
    ...caching,
    'Content-Type': contentType,
    'Content-Disposition': `${disposition}; ${fileNameOf(name)}`,
    'Content-Security-Policy': isPlayed ? PLAYER_SANDBOX : SANDBOX,
    'Content-Length': String(file.size),
    'Accept-Ranges': 'bytes',
    ...more,
  };
  return { audience, etag, caching, whole, wholeList: Object.entries(whole).flat() };
}

/** The log says why. The client is not told. */
export function absent({ logged }: Exchange, absence: string): Error {
  logged['absence'] = absence;
  return notFound();
}

/** The file, or the part of it that the request's conditions and range ask for. */
export function fileAnswer(
  exchange: Exchange,
  file: ReadableFile,
  { etag, caching, whole, wholeList }: FileHeaders,
): Eventually<Answer> {
  const { method, headers: asked, services } = exchange;
  if (isCached(asked['if-none-match'], etag)) return { status: 304, headers: caching };
  if (method === 'HEAD') return { status: 200, headers: whole, headerList: wholeList };

  const isSameVersion = (headerOf(exchange, 'if-range') ?? etag) === etag;
  const range = isSameVersion ? requestedRange(asked.range, file.size) : undefined;
  const coming: Eventually<Answer['body']> = file.read ? file.read() : file.open(range);
  return andThen(coming, (body): Answer => {
    if (!body) throw absent(exchange, 'object_absent');
    if (body instanceof Readable) {
      body.once('error', ({ message }) =>
        services.log.warn({ blob: file.name, cause: message }, 'the store broke off a download'),
      );
    }
    if (!range) return { status: 200, headers: whole, headerList: wholeList, body };

    const headers = {
      ...whole,
      'Content-Length': String(range.end - range.start + 1),
      'Content-Range': `bytes ${range.start}-${range.end}/${file.size}`,
    };
    const part = body instanceof Readable ? body : body.subarray(range.start, range.end + 1);
    return { status: 206, headers, body: part };
  });
}
