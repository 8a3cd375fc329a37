import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  S3Client,
  S3ServiceException,
  type GetObjectCommandOutput,
} from '@aws-sdk/client-s3';
import type { PageFunction } from '@buzz/bucket-index';
import { toByteSource, type ByteSource } from '@buzz/media-validation';
import { Readable } from 'node:stream';
import { digestOf } from '../pieces.ts';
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
import { clientConfigOf, type S3Options } from './client.ts';
import { within } from './deadlines.ts';
import { Download } from './download.ts';
import { isFull, streamOf, withRetries } from './writes.ts';

export { clientConfigOf, type S3Options };

/** What is small is sent from memory, where the SDK signs its SHA-256. */
const MAX_BUFFERED_BYTES = 4 * 1024 * 1024;

/** A write is answered only once the store has synced it. */
const WRITE_TIMEOUT_FACTOR = 6;

function fail(error: unknown): never {
  throw new StoreError(error, { isFull: isFull(error) });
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

/** A store in a bucket of S3, or of a service that is compatible with it. */
export class S3Store implements Store {
  readonly listsInOrder = true;
  readonly isRemote = true;
  readonly #client: S3Client;
  /** The SDK cannot send a stream again, nor does it wait long enough, so writes are retried here. */
  readonly #writer: S3Client;
  readonly #bucket: string;
  readonly #timeoutMs: number;

  constructor(options: S3Options) {
    this.#client = new S3Client(clientConfigOf(options));
    this.#writer = new S3Client({ ...clientConfigOf(options), maxAttempts: 1 });
    this.#bucket = options.bucket;
    this.#timeoutMs = options.timeoutMs ?? 10_000;
  }

  put(key: string, content: Uint8Array | ByteSource, mimeType: string): Promise<void> {
    return this.#write(key, toByteSource(content), mimeType).catch(fail);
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
    const attempt = (): Promise<unknown> =>
      this.#ask((options) => this.#writer.send(command, options));
    await withRetries(attempt).catch(absentOn('NoSuchKey'));
  }

  list(
    prefix: string,
    pageSize: number = DEFAULT_PAGE_SIZE,
    { isShallow, after }: ListOptions = {},
  ): PageFunction<ListedObject> {
    return async (token) => {
      const command = new ListObjectsV2Command({
        Bucket: this.#bucket,
        Prefix: prefix,
        Delimiter: isShallow ? '/' : undefined,
        StartAfter: token === undefined && after ? after : undefined,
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

  /** The store checks `Content-MD5`, the one checksum that every compatible store knows. */
  async #write(key: string, content: ByteSource, mimeType: string): Promise<void> {
    const { size } = content;
    const whole = size <= MAX_BUFFERED_BYTES ? await content.read(0, size) : undefined;
    const object = {
      ...this.#address(key),
      ContentLength: size,
      ContentType: mimeType,
      ContentMD5: (await digestOf(toByteSource(whole ?? content), 'md5')).toString('base64'),
    };
    await withRetries(() =>
      within(WRITE_TIMEOUT_FACTOR * this.#timeoutMs, async (deadline) => {
        const body = whole ?? streamOf(content, deadline);
        const command = new PutObjectCommand({ ...object, Body: body });
        try {
          await this.#writer.send(command, { abortSignal: deadline.abortSignal });
        } finally {
          if (body instanceof Readable) body.destroy();
        }
      }),
    );
  }

  #ask<Answer>(send: (options: { abortSignal: AbortSignal }) => Promise<Answer>): Promise<Answer> {
    return within(this.#timeoutMs, ({ abortSignal }) => send({ abortSignal }));
  }

  #address(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.#bucket, Key: key };
  }
}
