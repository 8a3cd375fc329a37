import {
  hasProgram,
  hasSharedFolder,
  scratchFolder,
  sharedManifest,
  sharedPath,
  TestProcess,
} from '@buzz/test-support';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { call, upload } from '../test/client.ts';
import { launchAndWait } from '../test/servers.ts';

const canJudge = hasSharedFolder && ['ffmpeg', 'exiftool', 'heif-convert'].every(hasProgram);

test.skipIf(!canJudge)(
  'every image and video of the corpus comes out of PUT /media right',
  { timeout: 600_000 },
  async () => {
    const server = await launchAndWait({ BUZZ_MEDIA_UPLOADS_PER_MINUTE: '1000' });
    const results = scratchFolder(onTestFinished);
    for (const { file, has_gps } of sharedManifest('corpus').filter(
      (row) => !/^(audio|files)\//.test(row.file),
    )) {
      const { json } = await upload(server, readFileSync(sharedPath('corpus', file)), {
        path: '/media',
      });
      expect(json.error, file).toBeUndefined();
      expect(json.removed.includes('location'), file).toBe(has_gps === 'yes');

      const { bytes } = await call(server, 'GET', `/${json.sha256}`);
      const again = await upload(server, bytes, { path: '/media' });
      expect(again.json, file).toMatchObject({ sha256: json.sha256, removed: [], changes: [] });
      mkdirSync(dirname(join(results, file)), { recursive: true });
      writeFileSync(join(results, file), bytes);
    }

    const judge = new TestProcess(sharedPath('tools', 'judge-media'), [
      sharedPath('corpus'),
      results,
    ]);
    await judge.exited;
    expect(judge.stdout + judge.stderr).toBe('145 of 145 right\n');
  },
);
