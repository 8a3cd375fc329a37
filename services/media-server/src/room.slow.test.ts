import { fixture } from '@buzz/test-support';
import { zipOf } from '@buzz/test-support/documents';
import { randomBytes } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { call, hashOf, upload } from '../test/client.ts';
import { smallDisk } from '../test/outages.ts';
import { openDataFiles, serve } from '../test/servers.ts';
import { resumable } from '../test/tus.ts';

const SIZE = 25_000_000;
const noise = randomBytes(SIZE);

/** Silence would hide a piece in the wrong place. */
function wavOf(samples) {
  const head = Buffer.from('RIFF....WAVEfmt ....................LIST\x04\0\0\0INFOdata....');
  head.writeUInt32LE(head.length - 8 + samples.length, 4);
  Buffer.from('1000000001000100401f0000803e000002001000', 'hex').copy(head, 16);
  head.writeUInt32LE(samples.length, head.length - 4);
  return Buffer.concat([head, samples]);
}

const FILES = {
  ZIP: zipOf({ 'noise.bin': noise }),
  WAV: wavOf(noise),
  PNG: await sharp(noise.subarray(0, 24e6), { raw: { width: 4000, height: 2000, channels: 3 } })
    .png({ compressionLevel: 0 })
    .toBuffer(),
};

async function byTus(server, bytes, verb) {
  const file = resumable(bytes, { verb });
  await file.create(server);
  return file.patch(server, 0);
}

const WAYS = {
  'PUT /upload': (server, bytes) => upload(server, bytes),
  'PUT /media': (server, bytes) => upload(server, bytes, { path: '/media' }),
  '/tus/upload': (server, bytes) => byTus(server, bytes, 'upload'),
  '/tus/media': (server, bytes) => byTus(server, bytes, 'media'),
};

const serveOnSmallDisk = (skip) =>
  serve({ BUZZ_MEDIA_DATA_DIR: smallDisk(40) ?? skip('This user may not mount a tmpfs.') });

test.for([
  ...Object.keys(WAYS).map((way) => ['ZIP', way]),
  ['WAV', '/tus/media'],
  ['PNG', 'PUT /media'],
])(
  'a 25 MB %s fits on a 40 MiB disk by %s, and is stored as on a large one',
  async ([type, way], { skip }) => {
    const [small, large] = [await serveOnSmallDisk(skip), await serve()];
    const [stored, expected] = await Promise.all(
      [small, large].map((server) => WAYS[way](server, FILES[type])),
    );
    expect([stored.outcome, stored.json.sha256]).toEqual(['201', expected.json.sha256]);
    expect(openDataFiles(small)).toEqual([]);
    expect(hashOf((await call(small, 'GET', `/${stored.json.sha256}`)).bytes)).toBe(
      expected.json.sha256,
    );
  },
);

test('a disk that fills during a PATCH gives 507, and the upload goes on once there is room', async ({
  skip,
}) => {
  const server = await serveOnSmallDisk(skip);
  const file = resumable(FILES.ZIP);
  await file.create(server);
  const ballast = join(server.folder, 'ballast');
  writeFileSync(ballast, noise);
  expect((await file.patch(server, 0)).outcome).toBe('507 store_full');
  expect((await resumable(fixture('photo.jpg')).create(server)).outcome).toBe('507 store_full');

  rmSync(ballast);
  const offset = await file.offset(server);
  expect(offset).toBeGreaterThan(SIZE / 2);
  expect((await file.patch(server, offset)).json.sha256).toBe(hashOf(FILES.ZIP));
});
