import { fixture, fixturePath } from '@buzz/test-support';
import { randomBytes } from 'node:crypto';
import sharp from 'sharp';

const MB = 1_000_000;

export const newAttachment = (): Buffer =>
  Buffer.concat([Buffer.from('data'), randomBytes(100 * 1024 - 4)]);

/** The fixture, with random bytes added to its `mdat`. */
export function newVideo(megabytes: number): Buffer[] {
  const start = fixture('video.mp4');
  const sizeAt = start.indexOf('mdat') - 4;
  start.writeUInt32BE(start.readUInt32BE(sizeAt) + megabytes * MB, sizeAt);
  return [start, ...Array<Buffer>(megabytes).fill(randomBytes(MB))];
}

/** 12 MP with EXIF, and with enough grain to be as large as a phone's. */
export async function makePhoto({ isTurnedP3 }: { isTurnedP3: boolean }): Promise<Buffer> {
  const size = { width: 4032, height: 3024 };
  const noise = { type: 'gaussian', mean: 128, sigma: 7 } as const;
  const photo = sharp(fixturePath('photo.jpg'))
    .resize(size)
    .composite([
      { input: { create: { ...size, channels: 3, background: 'grey', noise } }, blend: 'overlay' },
    ])
    .withExif({
      IFD0: { Make: 'Example' },
      IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '0/1 0/1 1/1' },
    });
  return (isTurnedP3 ? photo.withMetadata({ orientation: 6, icc: 'p3' }) : photo)
    .jpeg({ quality: 94 })
    .toBuffer();
}

/** Gives copies that differ in two quantisation steps, so that each is new to the server even once cleaned. */
export function variantsOf(jpeg: Buffer): () => Buffer[] {
  const tableAt = jpeg.indexOf(Buffer.of(0xff, 0xdb, 0, 67)) + 5;
  let count = 0;
  return () => {
    const head = Buffer.from(jpeg.subarray(0, tableAt + 64));
    head.set([2 + (count % 30), 2 + Math.floor(count / 30)], tableAt + 1);
    count += 1;
    return [head, jpeg.subarray(head.length)];
  };
}

export const thumbnailBySharp = (jpeg: Buffer): Promise<Buffer> =>
  sharp(jpeg).resize(320, 320, { fit: 'inside' }).jpeg().toBuffer();
