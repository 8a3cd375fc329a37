import { CreateBucketCommand, S3Client } from '@aws-sdk/client-s3';
import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, TestProcess } from './processes.ts';

/** Virtual-hosted buckets live under this name. It needs a resolver that a test injects. */
export const MINIO_DOMAIN = 's3.test';

export interface Minio {
  endpoint: string;
  region: string;
  credentials: { accessKeyId: string; secretAccessKey: string };
  /** For looking at a bucket without going through the code under test. */
  client: S3Client;
  createBucket: () => Promise<string>;
  stop: () => Promise<void>;
}

export async function startMinio(): Promise<Minio> {
  const folder = await mkdtemp(join(tmpdir(), 'buzz-minio-'));
  const address = `127.0.0.1:${await freePort()}`;
  const credentials = { accessKeyId: 'test-access-key', secretAccessKey: randomUUID() };
  const access = { endpoint: `http://${address}`, region: 'eu-west-1', credentials };
  const server = new TestProcess('minio', ['server', '--address', address, join(folder, 'data')], {
    env: {
      HOME: folder,
      MINIO_ROOT_USER: credentials.accessKeyId,
      MINIO_ROOT_PASSWORD: credentials.secretAccessKey,
      MINIO_REGION: access.region,
      MINIO_DOMAIN,
      MINIO_BROWSER: 'off',
      MINIO_UPDATE: 'off',
      MINIO_CALLHOME_ENABLE: 'off',
    },
  });
  await server.waitFor(/API: http/);
  const client = new S3Client({
    ...access,
    credentials: { ...credentials },
    forcePathStyle: true,
    maxAttempts: 10,
  });

  return {
    ...access,
    client,
    async createBucket() {
      const bucket = `test-${randomUUID()}`;
      await client.send(new CreateBucketCommand({ Bucket: bucket }));
      return bucket;
    },
    async stop() {
      client.destroy();
      await server.stop('SIGKILL');
      await rm(folder, { recursive: true, force: true });
    },
  };
}
