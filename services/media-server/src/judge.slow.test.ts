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
import { describe, expect, onTestFinished, test } from 'vitest';
import { call, upload } from '../test/client.ts';
import { launchAndWait } from '../test/servers.ts';

const SLOWLY = { timeout: 900_000 };

/** Sends each file to PUT /media, and keeps what is then served. `check` gets each answer. */
async function cleanAll(policy, set, rows, check) {
  const server = await launchAndWait({
    BUZZ_MEDIA_POLICY: policy,
    BUZZ_MEDIA_UPLOADS_PER_MINUTE: '1000',
  });
  const results = scratchFolder(onTestFinished);
  for (const row of rows) {
    const { file } = row;
    const { json } = await upload(server, readFileSync(sharedPath(set, file)), { path: '/media' });
    check(row, json);
    if (json.error) continue;

    const { bytes } = await call(server, 'GET', `/${json.sha256}`);
    const again = await upload(server, bytes, { path: '/media' });
    expect.soft(again.json, file).toMatchObject({ sha256: json.sha256, removed: [], changes: [] });
    mkdirSync(dirname(join(results, file)), { recursive: true });
    writeFileSync(join(results, file), bytes);
  }
  return results;
}

async function verdictOf(judge, ...args) {
  const judging = new TestProcess(sharedPath('tools', judge), args);
  onTestFinished(() => judging.stop('SIGKILL'));
  await judging.exited;
  return judging.stdout + judging.stderr;
}

function expectCleaned({ file, has_gps }, { error, removed }) {
  expect.soft(error, file).toBeUndefined();
  // This one's location goes with its whole thumbnail, and that is what the answer names.
  const kind = file === 'planted/docx-thumbnail-gps.docx' ? 'embedded_image' : 'location';
  expect.soft(removed?.includes(kind), file).toBe(has_gps === 'yes');
}

function expectLeftAlone({ file }, { code }) {
  expect.soft(code, file).toMatch(/^(cannot_clean|not_media)$/);
}

describe.skipIf(!hasSharedFolder || !['ffmpeg', 'exiftool'].every(hasProgram))('PUT /media', () => {
  test.skipIf(!hasProgram('heif-convert')).each([
    ['standard', ['--policy', 'standard']],
    ['buzz', []],
  ])('under %s gets every picture and video of the corpus right', SLOWLY, async (policy, flags) => {
    const rows = sharedManifest('corpus').filter(({ file }) => !/^(audio|files)\//.test(file));
    const results = await cleanAll(policy, 'corpus', rows, expectCleaned);
    expect(await verdictOf('judge-media', ...flags, sharedPath('corpus'), results)).toBe(
      '145 of 145 right\n',
    );
  });

  test.skipIf(!['qpdf', 'soffice', 'pdftotext', 'rsvg-convert'].every(hasProgram))(
    'gets every document, archive and recording right',
    SLOWLY,
    async () => {
      const results = await cleanAll(
        'standard',
        'documents',
        sharedManifest('documents'),
        (row, answer) => (row.expect === 'clean' ? expectCleaned : expectLeftAlone)(row, answer),
      );
      expect(await verdictOf('judge-files', sharedPath('documents'), results)).toMatch(
        /^97 of 97 right\b[^\n]*\n$/,
      );
    },
  );
});
