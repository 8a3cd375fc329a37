import type { ListMultipartUploadsOutput, Part } from '@aws-sdk/client-s3';
import { clientConfigOf, type S3Options } from '@buzz/media-library/s3';
import { S3Store, type MetadataValue } from '@tus/s3-store';
import type { Readable } from 'node:stream';
import { wrongOffset } from '../http/errors.ts';

/** The least that S3 allows, so that a cut loses little. */
const PART_BYTES = 5 * 1024 * 1024;

/** Another server may finish or cancel an upload, so nothing is remembered of it. */
const NO_CACHE = { get: async () => undefined, set: async () => {}, delete: async () => {} };

/**
 * tus's S3 store counts on a lock, and our servers share none. Here part N always holds the same
 * bytes of the file, so a server that is still writing after a cut cannot spoil another's work.
 */
export class S3Parts extends S3Store {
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
    return super.uploadParts(metadata, bytes, partsBefore + 1, offset);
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
