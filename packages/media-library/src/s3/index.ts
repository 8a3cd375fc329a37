import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  S3ServiceException,
  type GetObjectCommandOutput,
  type S3Client,
} from '@aws-sdk/client-s3';
import type { PageFunction } from '@buzz/bucket-index';
import type { ByteSource } from '@buzz/media-validation';
import { Readable } from 'node:stream';
import { piecesOf } from '../pieces.ts';
import {
  asFolder,
  DEFAULT_PAGE_SIZE,
  StoreError,
  type ByteRange,
  type ListedObject,
  type ListOptions,
  type ObjectInfo,
  type Store,
} from '../store.ts';
import { createClient, type S3Options } from './client.ts';
import { within, type Deadline } from './deadlines.ts';
import { Download } from './download.ts';

export type { S3Options };

/** The SDK can retry a buffer but not a stream, so what is small is sent from memory. */
const MAX_BUFFERED_BYTES = 4 * 1024 * 1024;

/** A write is answered only once the store has synced it. */
const WRITE_TIMEOUT_FACTOR = 6;

function fail(error: unknown): never {
  const isFull =
    error instanceof S3ServiceException &&
    (error.$metadata.httpStatusCode === 507 || /Quota/.test(error.name));
  throw new StoreError(error, { isFull });
}

/** By name and not by status, since a missing bucket is a 404 too. */
function absentOn(name: string): (error: unknown) => undefined {
  return (error) =>
    error instanceof S3ServiceException && error.name === name ? undefined : fail(error);
}

function infoOf(size: number | undefined, modifiedAt: Date | undefined): ObjectInfo {
  if (size === undefined || !modifiedAt)
    fail(new Error('The store gave no size or date for an object.'));
  return { size, modifiedAt };
}

async function bodyOf(
  content: Uint8Array | ByteSource,
  deadline: Deadline,
): Promise<Uint8Array | Readable> {
  if (content instanceof Uint8Array) return content;
  if (content.size <= MAX_BUFFERED_BYTES) return content.read(0, content.size);
  const read: ByteSource['read'] = (offset, length) =>
    content.read(offset, length).finally(deadline.extend);
  // The SDK does not listen for its body's errors, and would wait for bytes that never come.
  return Readable.from(piecesOf({ size: content.size, read }), { objectMode: false }).on(
    'error',
    deadline.abort,
  );
}

export class S3Store implements Store {
  readonly #client: S3Client;
  readonly #bucket: string;
  readonly #timeoutMs: number;

  constructor(options: S3Options) {
    this.#client = createClient(options);
    this.#bucket = options.bucket;
    this.#timeoutMs = options.timeoutMs ?? 10_000;
  }

  async put(key: string, content: Uint8Array | ByteSource, mimeType: string): Promise<void> {
    const size = content instanceof Uint8Array ? content.length : content.size;
    await within(WRITE_TIMEOUT_FACTOR * this.#timeoutMs, async (deadline) => {
      const body = await bodyOf(content, deadline);
      const command = new PutObjectCommand({
        ...this.#address(key),
        Body: body,
        ContentLength: size,
        ContentType: mimeType,
      });
      try {
        await this.#client.send(command, { abortSignal: deadline.abortSignal });
      } finally {
        if (body instanceof Readable) body.destroy();
      }
    }).catch(fail);
  }

  async get(key: string, range?: ByteRange): Promise<Readable | undefined> {
    const request = (bytes: string | undefined, etag?: string): Promise<GetObjectCommandOutput> => {
      const command = new GetObjectCommand({
        ...this.#address(key),
        Range: bytes && `bytes=${bytes}`,
        IfMatch: etag,
      });
      return this.#ask((options) => this.#client.send(command, options));
    };
    const object = await request(range && `${range.start}-${range.end}`).catch(
      absentOn('NoSuchKey'),
    );
    if (!object) return undefined;

    // The ETag keeps the rest from coming out of an object that has been replaced meanwhile.
    const reopen = async (delivered: number): Promise<Readable> =>
      (await request(`${(range?.start ?? 0) + delivered}-${range?.end ?? ''}`, object.ETag))
        .Body as Readable;
    return new Download(object.Body as Readable, reopen, this.#timeoutMs);
  }

  async stat(key: string): Promise<ObjectInfo | undefined> {
    const command = new HeadObjectCommand(this.#address(key));
    const object = await this.#ask((options) => this.#client.send(command, options)).catch(
      absentOn('NotFound'),
    );
    return object && infoOf(object.ContentLength, object.LastModified);
  }

  async delete(key: string): Promise<void> {
    const command = new DeleteObjectCommand(this.#address(key));
    await this.#ask((options) => this.#client.send(command, options)).catch(absentOn('NoSuchKey'));
  }

  list(
    prefix: string,
    pageSize: number = DEFAULT_PAGE_SIZE,
    { isShallow }: ListOptions = {},
  ): PageFunction<ListedObject> {
    return async (token) => {
      const command = new ListObjectsV2Command({
        Bucket: this.#bucket,
        Prefix: prefix,
        Delimiter: isShallow ? '/' : undefined,
        MaxKeys: pageSize,
        ContinuationToken: token,
      });
      const page = await this.#ask((options) => this.#client.send(command, options)).catch(fail);
      const objects = (page.Contents ?? []).map(({ Key = '', Size, LastModified }) => ({
        key: Key,
        ...infoOf(Size, LastModified),
      }));
      const folders = (page.CommonPrefixes ?? []).map(({ Prefix = '' }) => asFolder(Prefix));
      return {
        objects: [...objects, ...folders],
        isTruncated: page.IsTruncated ?? false,
        nextToken: page.NextContinuationToken,
      };
    };
  }

  #ask<Answer>(send: (options: { abortSignal: AbortSignal }) => Promise<Answer>): Promise<Answer> {
    return within(this.#timeoutMs, ({ abortSignal }) => send({ abortSignal }));
  }

  #address(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.#bucket, Key: key };
  }
}
