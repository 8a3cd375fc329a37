import { fixture, repositoryRoot } from '@buzz/test-support';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, someone, upload } from '../../test/client.ts';
import { serve } from '../../test/servers.ts';
import { PROBLEMS } from './problems.ts';

const BROWSER = { accept: 'text/html,application/xhtml+xml,*/*;q=0.8' };
const ABSENT = `/${'0'.repeat(64)}.jpg`;

test('an error has the problem and the advice apart, and together for other clients', async () => {
  const { json, headers } = await upload(await serve(), fixture('refused/photo-with-gps.jpg'));
  expect(json).toEqual({
    code: 'metadata_forbidden',
    problem: expect.stringMatching(/^The JPEG [^.]+\.$/),
    advice: expect.stringContaining('PUT /media'),
    error: `${json.problem} ${json.advice}`,
  });
  expect(headers).toMatchObject({ 'x-reason': json.error, 'x-error-code': json.code });
});

test('refused audio is not sent to a ZIP archive, which would carry its metadata along', async () => {
  const server = await serve({ BUZZ_MEDIA_POLICY: 'buzz' });
  const { outcome, json } = await upload(server, fixture('refused/untagged.mp3'));
  expect(outcome).toBe('415 unsupported_audio');
  expect(json.error).not.toMatch(/zip|archive/i);
});

test.each([
  [{}, ABSENT, 404, 'There is nothing at this link'],
  [{}, '/media/s/aaaaaaaaaaaaaaaaaaaaaa', 404, 'There is nothing at this link'],
  [{}, '/media/cut-sho', 404, 'There is nothing at this link'],
  [{ BUZZ_MEDIA_MEMBERS: someone.pubkey }, ABSENT, 401, 'This file is for members'],
])(
  'with %j, %s shows a browser a page and a program JSON',
  async (settings, path, status, title) => {
    const server = await serve(settings);
    const page = await call(server, 'GET', path, BROWSER);
    expect([page.status, page.headers['content-type']]).toEqual([
      status,
      'text/html; charset=utf-8',
    ]);
    expect(String(page.bytes)).toContain(`<h1>${title}</h1>`);
    expect((await call(server, 'GET', path)).json.code).toBe(page.headers['x-error-code']);
  },
);

test('the manual gives every code its status', () => {
  const rows = readFileSync(join(repositoryRoot, 'docs/http-api.md'), 'utf8').split('\n');
  const undocumented = Object.entries(PROBLEMS).filter(
    ([code, { status }]) =>
      !rows.some(
        (row) =>
          row.includes(`\`${code}\``) && row.startsWith(status === 401 ? '| `' : `| ${status} `),
      ),
  );
  expect(undocumented).toEqual([]);
});
