import type { S3Options } from '@buzz/media-library/s3';
import ipaddr from 'ipaddr.js';
import * as z from 'zod';
import { withoutBrackets } from '../communities.ts';
import type { Environment } from './environment.ts';

const ACCESS_KEY = 'BUZZ_S3_ACCESS_KEY';
const SECRET_KEY = 'BUZZ_S3_SECRET_KEY';
const ENDPOINT = 'BUZZ_S3_ENDPOINT';
const REGION = 'BUZZ_S3_REGION';
const STYLE = 'BUZZ_S3_ADDRESSING_STYLE';

const bucketName = z
  .string()
  .regex(/^[\w.-]{3,255}$/, { error: "use the bucket's name alone, without s3:// or a path." });
const endpointUrl = z.url({
  protocol: /^https?$/,
  error: 'use a URL such as https://s3.example.com.',
});
const regionName = z.string().regex(/^[a-z0-9-]+$/i, { error: 'use a region such as us-east-1.' });
const addressingStyle = z.enum(['path', 'virtual'], { error: 'use path or virtual.' });

function readCredentials(environment: Environment): S3Options['credentials'] {
  const [accessKeyId, secretAccessKey] = [
    environment.text(ACCESS_KEY),
    environment.text(SECRET_KEY),
  ];
  if (accessKeyId && secretAccessKey) return { accessKeyId, secretAccessKey };
  environment.forbid(
    [ACCESS_KEY, SECRET_KEY],
    `set both ${ACCESS_KEY} and ${SECRET_KEY}, or neither to use the AWS default chain.`,
  );
  return undefined;
}

/** A bucket selects S3. Without one the store is the disk. */
export function readS3Options(environment: Environment): S3Options | undefined {
  const credentials = readCredentials(environment);
  const bucket = environment.read('BUZZ_S3_BUCKET', bucketName);
  if (!bucket) {
    environment.forbid(
      [ENDPOINT, REGION, STYLE, ACCESS_KEY],
      'set BUZZ_S3_BUCKET too, or unset this to store on disk.',
    );
    return undefined;
  }

  const endpoint = environment.read(ENDPOINT, endpointUrl);
  const style = environment.read(STYLE, addressingStyle) ?? 'path';
  if (
    style === 'virtual' &&
    endpoint &&
    ipaddr.isValid(withoutBrackets(new URL(endpoint).hostname))
  ) {
    throw environment.error(
      STYLE,
      `use path, or give ${ENDPOINT} a host name: an IP address has no subdomains.`,
    );
  }
  const region =
    environment.read(REGION, regionName) ??
    environment.read('AWS_REGION', regionName) ??
    'us-east-1';
  return { bucket, endpoint, region, addressingStyle: style, credentials };
}
