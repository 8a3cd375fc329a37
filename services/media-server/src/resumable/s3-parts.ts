import type { ListMultipartUploadsOutput, Part } from '@aws-sdk/client-s3';
import { clientConfigOf, type S3Options } from '@buzz/media-library/s3';
import { S3Store, type MetadataValue } from '@tus/s3-store';
import { Readable } from 'node:stream';
import { wrongOffset } from '../http/errors.ts';

/** The least that S3 allows, so that a cut loses little. */
const PART_BYTES = 5 * 1024 * 1024;

/** Of one request. More would pile up on the disk, and a client that resumes elsewhere would send them again. */
const MAX_PARTS_UNDER_WAY = 2;

/** Another server may finish or cancel an upload, so nothing is remembered of it. */
const NO_CACHE = { get: async () => undefined, set: async () => {}, delete: async () => {} };

/**
 * tus's S3 store counts on a lock, and our servers share none. Here part N always holds the same
 * bytes of the file, so a server that is still writing after a cut cannot spoil another's work.
 */
export class S3Parts extends S3Store {
  /** By the request's own copy of the upload's description. */
  readonly #underWay = new WeakMap<MetadataValue, Set<Promise<unknown>>>();

  constructor(options: S3Options) {
    super({
      s3ClientConfig: { ...clientConfigOf(options), bucket: options.bucket },
      partSize: PART_BYTES,
      minPartSize: PART_BYTES,
      cache: NO_CACHE,
      // Several compatible stores lack tags.
      useTags: false,
      // A place would be held while a part arrives, so slow senders could take them all.
      maxConcurrentPartUploads: Number.MAX_SAFE_INTEGER,
    });
  }

  /** Parts go up side by side, so a crash can leave a gap. What follows a gap does not count. */
  protected override async retrieveParts(id: string, marker?: string): Promise<Part[]> {
    const parts = await super.retrieveParts(id, marker);
    return marker ? parts : parts.filter(({ PartNumber }, index) => PartNumber === index + 1);
  }

  protected override async uploadParts(
    metadata: MetadataValue,
    bytes: Readable,
    _nextPartNumber: number,
    offset: number,
  ): Promise<number> {
    const partsBefore = offset / this.calcOptimalPartSize(metadata.file.size);
    if (!Number.isInteger(partsBefore) && offset !== metadata.file.size) throw wrongOffset();
    const underWay = new Set<Promise<unknown>>();
    this.#underWay.set(metadata, underWay);
    async function* atTheStoresPace(): AsyncGenerator<Uint8Array> {
      for await (const chunk of bytes) {
        while (underWay.size >= MAX_PARTS_UNDER_WAY) await Promise.race(underWay);
        yield chunk as Uint8Array;
      }
    }
    const paced = Readable.from(atTheStoresPace(), { objectMode: false });
    return super.uploadParts(metadata, paced, partsBefore + 1, offset);
  }

  protected override uploadPart(
    metadata: MetadataValue,
    bytes: Readable,
    partNumber: number,
  ): Promise<string> {
    const uploading = super.uploadPart(metadata, bytes, partNumber);
    const underWay = this.#underWay.get(metadata);
    const ending: Promise<unknown> = uploading
      .catch(() => undefined)
      .finally(() => underWay?.delete(ending));
    underWay?.add(ending);
    return uploading;
  }

  /** The stock `deleteExpired` would also abort the uploads of other programs in the bucket. */
  async abortOlderThan(prefix: string, cutoff: Date): Promise<void> {
    const { bucket: Bucket, client } = this;
    for (let markers: object | undefined = {}; markers;) {
      // MinIO finds nothing under a `Prefix` that is not a whole key.
      const page: ListMultipartUploadsOutput = await client.listMultipartUploads({
        Bucket,
        ...markers,
      });
      for (const { Key, UploadId, Initiated } of page.Uploads ?? []) {
        if (Key?.startsWith(prefix) && Initiated && Initiated < cutoff)
          await client.abortMultipartUpload({ Bucket, Key, UploadId });
      }
      markers = page.IsTruncated
        ? { KeyMarker: page.NextKeyMarker, UploadIdMarker: page.NextUploadIdMarker }
        : undefined;
    }
  }
}
