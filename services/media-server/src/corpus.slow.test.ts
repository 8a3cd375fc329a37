import { hasProgram, hasSharedFolder, sharedManifest, sharedPath } from '@buzz/test-support';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { call, upload } from '../test/client.ts';
import { serve } from '../test/servers.ts';

const OUTCOMES = {
  accept: /^20[01]$/,
  metadata: /^422 (metadata_forbidden|unexpected_structure)$/,
  'moov-not-first': /^422 moov_not_first$/,
  codec: /^415 unsupported_codec$/,
  unsupported: /^415 unsupported_(type|audio|container)$/,
  refuse: /^422 /,
  clean: /^(20[01]|422 )/,
  residual: /^(20[01]|422 )/,
};

const UNLIMITED = { BUZZ_MEDIA_UPLOADS_PER_MINUTE: '1000' };

describe.skipIf(!hasSharedFolder)('PUT /upload', () => {
  test("under buzz, gives each file of the corpus the verdict of Block's buzz, but for sPLT", async () => {
    const server = await serve({ ...UNLIMITED, BUZZ_MEDIA_POLICY: 'buzz' });
    const rows = sharedManifest('corpus');
    expect(rows.length).toBeGreaterThan(100);
    for (const row of rows) {
      const bytes = readFileSync(sharedPath('corpus', row.file));
      const hasSuggestedPalette = row.file.endsWith('.png') && bytes.includes('sPLT');
      const { outcome, json } = await upload(server, bytes);
      expect(outcome, row.file).toMatch(
        OUTCOMES[hasSuggestedPalette ? 'metadata' : row.buzz_verdict],
      );
      if (json.code) continue;

      expect(json.dim ?? '-x-', row.file).toBe(`${row.display_width}x${row.display_height}`);
      const hasPoster = json.type.startsWith('video/') && hasProgram('ffmpeg');
      expect('blurhash' in json, row.file).toBe(json.type.startsWith('image/') || hasPoster);
      expect((await call(server, 'GET', `/${row.sha256}`)).bytes.equals(bytes), row.file).toBe(
        true,
      );
    }
  });

  test('refuses each document that holds a location, by its part, unless the token keeps it', async () => {
    const server = await serve(UNLIMITED);
    const rows = sharedManifest('documents').filter(({ kind }) => kind !== 'audio');
    expect(rows.filter(({ has_gps }) => has_gps === 'yes').length).toBeGreaterThan(5);
    for (const { file, has_gps } of rows) {
      const bytes = readFileSync(sharedPath('documents', file));
      const { outcome, json } = await upload(server, bytes);
      expect.soft(outcome, file).toMatch(has_gps === 'yes' ? '422 location_found' : /^20[01]$/);
      if (!json.code) continue;
      expect(json.advice).toContain('PUT /media');
      expect
        .soft((await upload(server, bytes, { scope: { keepMetadata: true } })).status, file)
        .toBe(201);
    }
  });

  test('under buzz, gives each hiding place the verdict of its manifest', async () => {
    const server = await serve({ ...UNLIMITED, BUZZ_MEDIA_POLICY: 'buzz' });
    const rows = sharedManifest('hiding-places');
    expect(rows.length).toBeGreaterThan(50);
    for (const row of rows) {
      const { outcome } = await upload(server, readFileSync(sharedPath('hiding-places', row.file)));
      expect(outcome, row.file).toMatch(OUTCOMES[row.expect]);
    }
  });
});
