import { crc32, deflateSync, inflateSync } from 'node:zlib';
import { bytes, concat, u32be } from '../bytes.ts';
import { mutateAnywhere } from '../mutate/bytes.ts';
import { mutateEmbedded, mutateProfile } from '../mutate/metadata.ts';
import { readingOnce } from '../mutate/mutator.ts';
import { seed } from '../seeds.ts';
import { part, type Container, type Part } from './part.ts';

const SIGNATURE = '\x89PNG\r\n\x1a\n';
const PROFILES = [seed('srgb.icc'), seed('p3.icc')];
const inflated = readingOnce(inflateSync);

function read(file: Buffer): Part[] {
  const parts: Part[] = [];
  for (let at = SIGNATURE.length; at < file.length; at += 12 + file.readUInt32BE(at)) {
    const data = file.subarray(at + 8, at + 8 + file.readUInt32BE(at));
    parts.push(part(file.toString('latin1', at + 4, at + 8), data));
  }
  return parts;
}

function chunk({ type, data, statedLength = data.length }: Part): Buffer {
  const whole = bytes(u32be(statedLength), type, data, '\0\0\0\0');
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}

export const png: Container = {
  read,
  write: (parts) => concat([SIGNATURE, ...parts.map(chunk)]),
  mutateInside(random, { type, data }) {
    if (type === 'iCCP' && random.oneIn(2))
      return bytes('name\0\0', deflateSync(mutateProfile(random, random.pick(PROFILES))));
    const rows = type === 'IDAT' && random.oneIn(2) && inflated(data);
    return rows ? deflateSync(mutateAnywhere(random, rows)) : mutateEmbedded(random, data);
  },
  spareParts: [
    part('gAMA', u32be(45455)),
    part('cHRM', Buffer.alloc(32, 1)),
    part('sRGB', [0]),
    part('sBIT', [8, 8, 8, 8]),
    part('bKGD', [0]),
    part('bKGD', Buffer.alloc(6)),
    part('hIST', Buffer.alloc(8)),
    part('tRNS', Buffer.alloc(6)),
    part('cICP', [1, 13, 0, 1]),
    part('cICP', [9, 16, 0, 1]),
    part('tIME', Buffer.alloc(7)),
    part('tEXt', 'buzz_agent_snapshot\0e30='),
    part('iTXt', 'XML:com.adobe.xmp\0\x01\0\0\0', deflateSync('<exif:GPSLatitude/>')),
    part('zTXt', 'Raw profile type exif\0\0', deflateSync('\nexif\n8\n49492a0008000000\n')),
  ],
};
