import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  S3ServiceException,
  type S3Client,
} from '@aws-sdk/client-s3';
import type { PageFunction } from '@buzz/bucket-index';
import type { ByteSource } from '@buzz/media-validation';
import { Readable } from 'node:stream';
import { piecesOf } from '../pieces.ts';
import {
  DEFAULT_PAGE_SIZE,
  StoreError,
  type ByteRange,
  type ListedObject,
  type ObjectInfo,
  type Store,
} from '../store.ts';
import { createClient, type S3Options } from './client.ts';

export type { S3Options };

/** The SDK can retry a buffer but not a stream, so what is small is sent from memory. */
const MAX_BUFFERED_BYTES = 4 * 1024 * 1024;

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

export class S3Store implements Store {
  readonly #client: S3Client;
  readonly #bucket: string;

  constructor(options: S3Options) {
    this.#client = createClient(options);
    this.#bucket = options.bucket;
  }

  async put(key: string, content: Uint8Array | ByteSource, mimeType: string): Promise<void> {
    const failedRead = new AbortController();
    const send = (Body: Uint8Array | Readable, ContentLength: number): Promise<unknown> =>
      this.#client.send(
        new PutObjectCommand({ ...this.#address(key), Body, ContentLength, ContentType: mimeType }),
        {
          abortSignal: failedRead.signal,
        },
      );
    try {
      if (content instanceof Uint8Array) await send(content, content.length);
      else if (content.size <= MAX_BUFFERED_BYTES)
        await send(await content.read(0, content.size), content.size);
      else {
        // The SDK does not listen to its body, and would wait for bytes that never come.
        const body = Readable.from(piecesOf(content), { objectMode: false });
        body.on('error', (error) => failedRead.abort(error));
        await send(body, content.size).finally(() => body.destroy());
      }
    } catch (error) {
      fail(error);
    }
  }

  async get(key: string, range?: ByteRange): Promise<Readable | undefined> {
    const command = new GetObjectCommand({
      ...this.#address(key),
      Range: range && `bytes=${range.start}-${range.end}`,
    });
    const object = await this.#client.send(command).catch(absentOn('NoSuchKey'));
    return object?.Body as Readable | undefined;
  }

  async stat(key: string): Promise<ObjectInfo | undefined> {
    const object = await this.#client
      .send(new HeadObjectCommand(this.#address(key)))
      .catch(absentOn('NotFound'));
    return object && infoOf(object.ContentLength, object.LastModified);
  }

  async delete(key: string): Promise<void> {
    await this.#client
      .send(new DeleteObjectCommand(this.#address(key)))
      .catch(absentOn('NoSuchKey'));
  }

  list(prefix: string, pageSize: number = DEFAULT_PAGE_SIZE): PageFunction<ListedObject> {
    return async (token) => {
      const command = new ListObjectsV2Command({
        Bucket: this.#bucket,
        Prefix: prefix,
        MaxKeys: pageSize,
        ContinuationToken: token,
      });
      const {
        Contents = [],
        IsTruncated = false,
        NextContinuationToken,
      } = await this.#client.send(command).catch(fail);
      return {
        objects: Contents.map(({ Key = '', Size, LastModified }) => ({
          key: Key,
          ...infoOf(Size, LastModified),
        })),
        isTruncated: IsTruncated,
        nextToken: NextContinuationToken,
      };
    };
  }

  #address(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.#bucket, Key: key };
  }
}
