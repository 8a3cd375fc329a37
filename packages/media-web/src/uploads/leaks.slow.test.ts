import {
  fixturePath,
  hasProgram,
  hasSharedFolder,
  scratchFolder,
  sharedManifest,
  sharedPath,
} from '@buzz/test-support';
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serve } from '../../test/servers.ts';
import { describeInChromium } from '../../test/visits.ts';
import { wiretap } from '../../test/wiretap.ts';

const TELLING_TAGS = ['*GPS*', '*Location*', '*SerialNumber*', 'City', 'Country*'];
/** A shorter value could turn up in compressed data by chance. */
const SHORTEST_SOUGHT = 7;

/** What exiftool reads of places and serial numbers, for each file that has any. */
async function secretsIn(paths) {
  const args = [
    '-j',
    '-a',
    '-G4',
    '-ee',
    '-n',
    '-q',
    '-q',
    ...TELLING_TAGS.map((tag) => `-${tag}`),
  ];
  // It exits with 1 if a file is of a type that it does not know.
  const { stdout } = await promisify(execFile)('exiftool', [...args, ...paths], {
    maxBuffer: 1e8,
  }).catch((failure) => failure);
  const files = JSON.parse(stdout);
  expect(files).toHaveLength(paths.length);
  return files.filter((tags) => Object.keys(tags).length > 1);
}

/** Uploads the files, agrees to nothing, and checks every request that the browser made. */
async function expectNoLeaks(visit, paths) {
  // What is sent matters here, so the server is spared the conversions.
  const tap = await wiretap(
    [await serve({ BUZZ_MEDIA_UPLOADS_PER_MINUTE: '1000' })],
    (sent, pass) => (sent.method === 'PUT' && sent.path === '/media' ? { status: 422 } : pass()),
  );
  const { page, button } = await visit(tap.url);
  await page.locator('#files').setInputFiles(paths);
  const [originals] = await Promise.all([
    secretsIn(paths),
    button('Clear').waitFor({ timeout: 0 }),
  ]);

  const folder = scratchFolder(onTestFinished);
  const bodies = tap.requests.filter(({ body }) => body.length > 0);
  for (const [index, { body }] of bodies.entries()) writeFileSync(join(folder, `${index}`), body);
  expect(bodies.filter(({ method }) => method !== 'PUT')).toEqual([]);
  expect(await secretsIn(bodies.map((_, index) => join(folder, `${index}`)))).toEqual([]);

  const values = originals.flatMap(({ SourceFile: _path, ...tags }) =>
    Object.values(tags).map(String),
  );
  const sought = new Set(
    values.filter((value) => value.length >= SHORTEST_SOUGHT && new Set(value).size > 3),
  );
  const wire = Buffer.concat(
    tap.requests.flatMap(({ body, ...head }) => [Buffer.from(JSON.stringify(head)), body]),
  );
  expect([...sought].filter((value) => wire.includes(value))).toEqual([]);
  return {
    withSecrets: originals.length,
    sent: bodies.length,
    asked: await page.locator('.consent .name').allTextContents(),
  };
}

describeInChromium((visit) => {
  describe.skipIf(!hasProgram('exiftool'))('no request holds a location or a serial number', () => {
    test('of the fixtures, and none of them needs a question', async () => {
      const names = [
        'photo-with-gps.jpg',
        'phone.jpg',
        'phone.heic',
        'video-with-gps.mp4',
        'hevc.mp4',
      ];
      const seen = await expectNoLeaks(
        visit,
        names.map((name) => fixturePath(`refused/${name}`)),
      );
      expect(seen).toMatchObject({ sent: names.length, asked: [] });
      expect(seen.withSecrets).toBeGreaterThanOrEqual(3);
    });

    test.skipIf(!hasSharedFolder)('of the whole corpus', async () => {
      const rows = sharedManifest('corpus');
      const seen = await expectNoLeaks(
        visit,
        rows.map(({ file }) => sharedPath('corpus', file)),
      );
      expect(seen.withSecrets).toBeGreaterThanOrEqual(
        rows.filter((row) => row.has_gps === 'yes').length,
      );
      expect(seen).toMatchObject({ sent: rows.length, asked: [] });
    });
  });
});
