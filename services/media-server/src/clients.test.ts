import { PutObjectCommand } from '@aws-sdk/client-s3';
import { fixture, fixturePath, hasProgram } from '@buzz/test-support';
import { Actions, createDownloadAuth, createUploadAuth } from 'blossom-client-sdk';
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { BlossomClient } from 'nostr-tools/nipb7';
import { PlainKeySigner } from 'nostr-tools/signer';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { call, hashOf, someone, upload } from '../test/client.ts';
import { describeEachStore, serve } from '../test/servers.ts';

const [photo, video] = ['photo.jpg', 'video.mp4'].map(fixture);
const PRIVATE = { BUZZ_MEDIA_MEMBERS: someone.pubkey, BUZZ_REQUIRE_MEDIA_GET_AUTH: 'true' };
const ACCESS = [
  ['public', {}],
  ['private', PRIVATE],
];

describeEachStore((storeSettings, minio) => {
  test.each(ACCESS)(
    'blossom-client-sdk uploads and downloads, with %s reads',
    async (_, access) => {
      const server = await serve({ ...(await storeSettings()), ...access });
      const descriptor = await Actions.uploadBlob(
        server.url,
        new Blob([photo], { type: 'image/jpeg' }),
        {
          onAuth: (url, hash) => createUploadAuth(someone.sign, hash, { servers: url }),
        },
      );
      const download = await Actions.downloadBlob(server.url, descriptor.sha256, {
        onAuth: (url) => createDownloadAuth(someone.sign, url),
      });
      expect(Buffer.from(await download.arrayBuffer())).toEqual(photo);
    },
  );

  test.each(ACCESS)(
    "nostr-tools' BlossomClient uploads and downloads, with %s reads",
    async (_, access) => {
      const server = await serve({ ...(await storeSettings()), ...access });
      const client = new BlossomClient(server.url, new PlainKeySigner(someone.key));
      const descriptor = await client.uploadBlob(new Blob([video]));
      expect(descriptor).toMatchObject({ type: 'video/mp4', dim: '160x90', duration: 2 });
      expect(Buffer.from(await client.download(descriptor.sha256))).toEqual(video);
      await expect(
        client.uploadBlob(new Blob([fixture('refused/photo-with-gps.jpg')])),
      ).rejects.toThrow(/422.*APP1 at byte 2/);
    },
  );

  test('blossom-client-sdk has a photo cleaned', async () => {
    const server = await serve(await storeSettings());
    const original = new Blob([fixture('refused/photo-with-gps.jpg')], { type: 'image/jpeg' });
    const descriptor = await Actions.uploadMedia(server.url, original, {
      onAuth: (url, hash, type) => createUploadAuth(someone.sign, hash, { servers: url, type }),
    });
    expect(descriptor).toMatchObject({ dim: '160x120', removed: ['location', 'other'] });
  });

  test('an image comes back with its dimensions, thumbnail and blurhash', async () => {
    const server = await serve(await storeSettings());
    const { json } = await upload(server, photo);
    const stem = `http://localhost:${new URL(server.url).port}/media/${hashOf(photo)}`;
    const preview = {
      dim: '800x600',
      blurhash: expect.stringMatching(/^L.{27}$/),
      thumb: `${stem}.thumb.jpg`,
    };
    expect(json).toEqual({
      url: `${stem}.jpg`,
      sha256: hashOf(photo),
      size: photo.length,
      type: 'image/jpeg',
      uploaded: expect.closeTo(Date.now() / 1000, -2),
      wasOwned: false,
      ...preview,
      nip94: [
        ['url', `${stem}.jpg`],
        ['m', 'image/jpeg'],
        ['x', hashOf(photo)],
        ['size', String(photo.length)],
        ...Object.entries(preview),
      ],
    });
    const thumbnail = await (await fetch(json.thumb)).arrayBuffer();
    expect(await sharp(thumbnail).metadata()).toMatchObject({
      format: 'jpeg',
      width: 320,
      height: 240,
    });
  });

  test.skipIf(!hasProgram('ffmpeg'))(
    'ffmpeg seeks in a video by ranges, and sees the frames of the original',
    async () => {
      const server = await serve(await storeSettings());
      const { json } = await upload(server, video);
      const framesOf = async (...input) =>
        (
          await promisify(execFile)('ffmpeg', [
            '-v',
            'error',
            '-ss',
            '1',
            ...input,
            '-f',
            'framemd5',
            '-',
          ])
        ).stdout;
      const frames = await framesOf('-i', json.url);
      expect(frames.match(/^0,/gm)).toHaveLength(12);
      expect(frames).toBe(await framesOf('-i', fixturePath('video.mp4')));
      expect(
        server.logs.filter(({ method }) => method === 'GET').map(({ status }) => status),
      ).toContain(206);
      const middle = await call(server, 'GET', `/${json.sha256}`, { range: 'bytes=9000-9999' });
      expect(middle.bytes).toEqual(video.subarray(9000, 10_000));
    },
  );

  test('a bucket laid out by buzz is served as it is', async () => {
    const settings = await storeSettings();
    const id = '7c0ffee0-1234-4abc-8def-0123456789ab';
    const server = await serve({ ...settings, BUZZ_MEDIA_COMMUNITY_ID: id });
    const page = Buffer.from('<html>buzz stored this</html>');
    const empty = { dim: '', blurhash: '', thumb_url: '' };
    const objects = {
      [`${hashOf(photo)}.jpg`]: photo,
      [`${hashOf(photo)}.thumb.jpg`]: 'their thumbnail',
      [`_meta/${id}/${hashOf(photo)}.json`]: JSON.stringify({
        dim: '800x600',
        blurhash: 'theirs',
        thumb_url: `https://old.example/media/${hashOf(photo)}.thumb.jpg`,
        ext: 'jpg',
        mime_type: 'image/jpeg',
        size: photo.length,
        uploaded_at: 1_700_000_000,
        duration_secs: null,
        added_later: true,
      }),
      [`${hashOf(page)}.html`]: page,
      [`_meta/${id}/${hashOf(page)}.json`]: JSON.stringify({
        ...empty,
        ext: 'html',
        mime_type: 'text/html',
        size: page.length,
      }),
    };
    for (const [Key, Body] of Object.entries(objects)) {
      const path = join(server.folder, 'objects', Key);
      if (minio)
        await minio().client.send(
          new PutObjectCommand({ Bucket: settings.BUZZ_S3_BUCKET, Key, Body }),
        );
      else {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, Body);
      }
    }

    expect((await call(server, 'GET', `/media/${hashOf(photo)}.jpg`)).bytes).toEqual(photo);
    expect(String((await call(server, 'GET', `/media/${hashOf(photo)}.thumb.jpg`)).bytes)).toBe(
      'their thumbnail',
    );
    expect(
      (await call(server, 'GET', `/media/${hashOf(page)}.html`)).headers['content-disposition'],
    ).toMatch(/^attachment/);
    expect(await upload(server, photo)).toMatchObject({
      status: 200,
      json: {
        uploaded: 1_700_000_000,
        blurhash: 'theirs',
        thumb: expect.stringContaining('//localhost:'),
      },
    });
  });
});
