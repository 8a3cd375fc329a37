import { fixture, TestProcess } from '@buzz/test-support';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { bytes } from '../bytes.ts';
import { Client, hashOf, statusOn } from '../server/client.ts';
import { startServer } from '../server/watched-server.ts';
import { MIB } from '../usage.ts';
import { BOMBS } from './bombs.ts';

const MAX_CPU_SECS = 1;
const MAX_RESIDENT_MIB = 640;

describe.skipIf(process.platform !== 'linux')('the server, with a heap of 256 MiB', () => {
  let server, client;
  beforeAll(async () => {
    server = await startServer({ BUZZ_MAX_FILE_BYTES: String(MIB) });
    client = new Client(server.port);
    // Loading the codecs is not a bomb's cost.
    await client.upload('/media', fixture('refused/phone.heic'));
  });
  afterAll(() => server.stop());

  async function expectCheap(ask) {
    const before = await server.usage();
    const answer = await ask();
    const after = await server.usage();
    expect(after.cpuSecs - before.cpuSecs).toBeLessThan(MAX_CPU_SECS);
    expect(after.peakResidentMib).toBeLessThan(MAX_RESIDENT_MIB);
    expect(server.errors).toEqual([]);
    return answer;
  }

  test.each(Object.entries(BOMBS))('refuses %s', async (_, make) => {
    const file = make();
    for (const path of ['/upload', '/media']) {
      const { outcome } = await expectCheap(() => client.upload(path, file));
      expect(outcome, path).toMatch(/^(413|415|422) /);
    }
  });

  test.each(['/upload', '/media'])(
    '%s keeps nothing of a body longer than it said',
    async (path) => {
      const file = bytes(fixture('photo.jpg'), Buffer.alloc(20 * MIB));
      const status = await expectCheap(async () => {
        const socket = await client.beginUpload(path, file, { 'content-length': 20_000 });
        socket.write(file);
        return statusOn(socket);
      });
      // The reset that follows the unread rest can overtake the answer.
      expect(status).toMatch(/^(400|401|closed)$/);
      for (const part of [file, file.subarray(0, 20_000), fixture('photo.jpg')])
        expect((await client.call('GET', `/${hashOf(part)}`)).outcome).toBe('404 not_found');
    },
  );

  test('refuses a chunked body that has not ended, once it is past the limit', async () => {
    const file = Buffer.alloc(2 * MIB, 'a');
    const status = await expectCheap(async () => {
      const socket = await client.beginUpload('/upload', file, { 'transfer-encoding': 'chunked' });
      socket.write(bytes('ffffffff\r\n', file));
      return statusOn(socket);
    });
    expect(status).toBe('413');
  });
});

test('the cleaner, with a heap of 256 MiB, refuses each for its own reason', async () => {
  const script = join(import.meta.dirname, '../../dist/bombs/clean-all.js');
  const cleaner = new TestProcess(process.execPath, ['--max-old-space-size=256', script]);
  expect(await cleaner.exited, cleaner.stderr).toBe(0);
  const { results, peakResidentMib } = JSON.parse(cleaner.stdout);
  expect(results.filter(({ cpuSecs }) => cpuSecs >= MAX_CPU_SECS)).toEqual([]);
  expect(peakResidentMib).toBeLessThan(MAX_RESIDENT_MIB);
  expect(Object.fromEntries(results.map(({ name, outcome }) => [name, outcome])))
    .toMatchInlineSnapshot(`
      {
        "AMR frames": "too_complex",
        "APNG frame count": "malformed_file",
        "APNG frame pixels": "malformed_file",
        "APNG frames to search for hidden colours": "too_complex",
        "APNG pixels": "too_many_pixels",
        "AVIF pixels": "too_many_pixels",
        "BMP pixels without data": "malformed_file",
        "FLAC blocks": "too_complex",
        "GIF frame pixels": "too_many_pixels",
        "GIF frames": "too_complex",
        "GIF screen pixels": "too_many_pixels",
        "HEIC pixels": "too_many_pixels",
        "HEIC pixels that the cleaner would scale": "undecodable_image",
        "HEIF extents that share their bytes": "malformed_file",
        "HEIF items": "too_complex",
        "JPEG pixels": "too_many_pixels",
        "JPEG pixels that the cleaner would scale": "undecodable_image",
        "JPEG scans": "too_complex",
        "JPEG scans by the ten thousand": "too_complex",
        "JPEG tables": "too_complex",
        "MP3 breaks": "too_complex",
        "MP4 sample count": "too_complex",
        "MP4 samples beyond the file": "malformed_file",
        "MP4 time table count": "malformed_file",
        "Ogg recordings": "too_complex",
        "PNG chunks": "too_complex",
        "PNG pixels": "too_many_pixels",
        "PNG pixels that the cleaner would scale": "undecodable_image",
        "TIFF pages": "too_complex",
        "TIFF pixels": "too_many_pixels",
        "TIFF strips": "too_complex",
        "TIFF strips that share their bytes": "malformed_file",
        "WAV chunks": "too_complex",
        "WebM frames in a cluster": "too_complex",
        "WebP bitstream pixels": "too_many_pixels",
        "WebP canvas pixels": "too_many_pixels",
        "WebP frames": "too_complex",
        "boxes in a file": "too_complex",
        "boxes in a movie": "too_complex",
        "boxes in sample entries": "too_complex",
        "deep boxes": "too_complex",
        "endless profile": "too_complex",
        "fragment sample count": "too_complex",
        "fragment samples without bytes": "malformed_file",
        "movie tags": "too_complex",
        "progressive JPEG pixels that the cleaner would scale": "undecodable_image",
        "sound tracks": "too_complex",
        "uncompressed sound beyond the file": "malformed_file",
        "video pixels": "too_many_pixels",
        "video pixels behind a small header": "too_many_pixels",
      }
    `);
});
