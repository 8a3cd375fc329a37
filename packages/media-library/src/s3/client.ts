import type { S3ClientConfig } from '@aws-sdk/client-s3';
import type { LookupFunction } from 'node:net';

/** Where a bucket is, and how to sign in to it. */
export interface S3Options {
  bucket: string;
  region: string;
  /** Default: AWS. */
  endpoint?: string | undefined;
  /** `path` is `endpoint/bucket/key`, and the default. `virtual` is `bucket.endpoint/key`. */
  addressingStyle?: 'path' | 'virtual';
  /** Default: the AWS chain of environment, files, web identity and instance role. */
  credentials?: { accessKeyId: string; secretAccessKey: string } | undefined;
  /** Resolves the endpoint's name in place of the system's resolver. */
  lookup?: LookupFunction;
  /** How long the store may keep a read waiting. A write gets six times that. Default: 10,000. */
  timeoutMs?: number;
}

const CONNECT_TIMEOUT_MS = 5000;

const ignore = (): void => undefined;

/** How this store sets up the AWS SDK, for other code that talks to the same bucket. */
export function clientConfigOf({
  region,
  endpoint,
  addressingStyle = 'path',
  credentials,
  lookup,
}: S3Options): S3ClientConfig {
  // Each download holds a socket at its reader's pace. The SDK's 50 would let a few starve the rest.
  const agent = { keepAlive: true, maxSockets: Infinity, lookup };
  return {
    region,
    endpoint,
    credentials,
    forcePathStyle: addressingStyle === 'path',
    // Several compatible stores reject the SDK's default checksums.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    // Left alone, the SDK writes to the console about failures that the caller is given anyway.
    logger: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    requestHandler: {
      connectionTimeout: CONNECT_TIMEOUT_MS,
      httpAgent: agent,
      httpsAgent: agent,
    },
  };
}
