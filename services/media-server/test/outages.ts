import { freePort, scratchFolder, TestProcess } from '@buzz/test-support';
import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A MinIO with one bucket, that a test may signal, kill, and start again on the same data. */
export async function fragileMinio() {
  const folder = scratchFolder(onTestFinished);
  const address = `127.0.0.1:${await freePort()}`;
  const [user, password] = ['test-access-key', crypto.randomUUID()];
  const env = {
    HOME: folder,
    MINIO_ROOT_USER: user,
    MINIO_ROOT_PASSWORD: password,
    MINIO_BROWSER: 'off',
    MINIO_UPDATE: 'off',
    MINIO_CALLHOME_ENABLE: 'off',
  };
  const minio = {
    settings: {
      BUZZ_S3_BUCKET: 'media',
      BUZZ_S3_ENDPOINT: `http://${address}`,
      BUZZ_S3_ACCESS_KEY: user,
      BUZZ_S3_SECRET_KEY: password,
    },
    async start() {
      const args = ['server', '--address', address, join(folder, 'data')];
      minio.process = new TestProcess('minio', args, { env });
      await minio.process.waitFor(/API: http/);
    },
  };
  onTestFinished(() => minio.process.stop('SIGKILL'));
  await minio.start();
  mkdirSync(join(folder, 'data/media'));
  return minio;
}

/** A file system of a few megabytes until the test ends, or undefined where none may be mounted. */
export function smallDisk(megabytes) {
  const folder = scratchFolder(onTestFinished);
  const args = ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', folder];
  if (spawnSync('mount', args).status !== 0) return undefined;
  onTestFinished(() => void spawnSync('umount', ['--lazy', folder]));
  return folder;
}
