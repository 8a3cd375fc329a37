import {
  fixturePath,
  freePort,
  hasProgram,
  repositoryRoot,
  scratchFolder,
  TestProcess,
} from '@buzz/test-support';
import { startMinio } from '@buzz/test-support/minio';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startService } from '../test/services.ts';

const COMMANDS = {
  'buzz-media': 'packages/media-cli',
  'buzz-media-server': 'services/media-server',
};

function folderOfCommands() {
  const folder = scratchFolder(onTestFinished);
  for (const [name, source] of Object.entries(COMMANDS)) {
    const main = join(repositoryRoot, source, 'dist/main.js');
    writeFileSync(join(folder, name), `#!/bin/sh\nexec '${process.execPath}' '${main}' "$@"\n`, {
      mode: 0o755,
    });
  }
  return folder;
}

async function expectTeamToWork(store, serverCount) {
  const first = `127.0.0.1:${await freePort()}`;
  const settings = {
    ...store,
    BUZZ_MEDIA_BASE_URL: `http://${first}/media`,
    BUZZ_ALLOW_NIP_OA_AUTH: 'true',
  };
  const addresses = await Promise.all(
    [first, '127.0.0.1:0']
      .slice(0, serverCount)
      .map((address) =>
        startService(
          'media-server',
          { ...settings, BUZZ_MEDIA_BIND_ADDR: address },
          onTestFinished,
        ),
      ),
  );
  const cwd = scratchFolder(onTestFinished);
  const env = {
    ...settings,
    PATH: `${folderOfCommands()}:${process.env.PATH}`,
    HOME: cwd,
    FIRST: `http://${addresses[0]}`,
    SECOND: `http://${addresses.at(-1)}`,
    PHOTO: fixturePath('refused/photo-with-gps.jpg'),
  };
  const shell = new TestProcess('sh', [join(import.meta.dirname, '../test/team.sh')], { cwd, env });
  onTestFinished(() => shell.stop('SIGKILL'));
  expect(await shell.exited, shell.stderr.slice(-1500)).toBe(0);
}

describe.skipIf(!hasProgram('openssl') || !hasProgram('curl'))(
  'a team, set up and used from a shell',
  () => {
    test('on disk', async () => {
      await expectTeamToWork({ BUZZ_MEDIA_DATA_DIR: scratchFolder(onTestFinished) }, 1);
    });

    test.skipIf(!hasProgram('minio'))('on MinIO, with two servers', async () => {
      const minio = await startMinio();
      onTestFinished(minio.stop);
      const bucket = {
        BUZZ_S3_BUCKET: await minio.createBucket(),
        BUZZ_S3_ENDPOINT: minio.endpoint,
        BUZZ_S3_REGION: minio.region,
        BUZZ_S3_ACCESS_KEY: minio.credentials.accessKeyId,
        BUZZ_S3_SECRET_KEY: minio.credentials.secretAccessKey,
      };
      await expectTeamToWork(bucket, 2);
    });
  },
);
