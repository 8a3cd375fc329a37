// Well-formed files with as many parts as are asked for.
import { bytes, concat, overwritten, u32be } from '../bytes.ts';
import { gif, IMAGE } from '../containers/gif.ts';
import { jpeg, SOS } from '../containers/jpeg.ts';
import { mp4 } from '../containers/mp4.ts';
import { findPart, part, type Container, type Part } from '../containers/part.ts';
import { png } from '../containers/png.ts';
import { webp } from '../containers/webp.ts';
import { seed } from '../seeds.ts';

export const times = <Item>(count: number, item: Item): Item[] => Array<Item>(count).fill(item);

export function edited(
  container: Container,
  file: Buffer,
  edit: (parts: Part[]) => unknown,
): Buffer {
  const parts = container.read(bytes(file));
  edit(parts);
  return container.write(parts);
}

/** `extra` goes before the first part of the type. */
function withBefore(container: Container, name: string, type: string, extra: Part[]): Buffer {
  const parts = container.read(seed(name));
  const at = parts.findIndex((one) => one.type === type);
  return container.write([...parts.slice(0, at), ...extra, ...parts.slice(at)]);
}

export const pngWith = (extra: Part[]): Buffer => withBefore(png, 'plain.png', 'IDAT', extra);

export function pngOfChunks(count: number): Buffer {
  const parts = png.read(seed('plain.png')).filter(({ type }) => type !== 'pHYs');
  return png.write([...parts.slice(0, -1), ...times(count, part('IDAT')), ...parts.slice(-1)]);
}

export function gifOfFrames(count: number): Buffer {
  const frame = findPart(gif.read(seed('still.gif')), IMAGE);
  const parts = gif.read(seed('still.gif'));
  return gif.write([...parts.slice(0, -1), ...times(count - 1, frame), ...parts.slice(-1)]);
}

export const webpOfFrames = (count: number): Buffer =>
  edited(webp, seed('animated.webp'), (parts) => {
    const [riff, frame] = [findPart(parts, 'RIFF'), findPart(parts, 'ANMF')];
    riff.children = [...riff.children.slice(0, 2), ...times(count, frame)];
  });

export function jpegOfScans(count: number): Buffer {
  const parts = jpeg.read(seed('progressive.jpg'));
  const at = parts.findLastIndex(({ type }) => type === SOS);
  return jpeg.write([
    ...parts.slice(0, at),
    ...times(count, parts.slice(at, -1)).flat(),
    ...parts.slice(-1),
  ]);
}

export const words = (...values: number[]): Buffer => concat(values.map(u32be));

/** The start of an H.264 key frame's slice, after its length. Nothing here decodes it. */
const SLICE = bytes(u32be(2), [0x65, 0x88]);

/** One silent track, whose samples each last one tick. */
export const mp4OfSamples = (count: number): Buffer =>
  edited(mp4, seed('plain.mp4'), (parts) => {
    const [moov, stbl] = [findPart(parts, 'moov'), findPart(parts, 'stbl')];
    const [trak, mdhd] = [findPart(parts, 'trak'), findPart(parts, 'mdhd')];
    moov.children = [findPart(parts, 'mvhd'), trak];
    trak.children = trak.children.filter(({ type }) => type !== 'edts');
    mdhd.data = overwritten(mdhd.data, 16, u32be(count));
    stbl.children = [
      findPart(parts, 'stsd'),
      part('stts', words(0, 1, count, 1)),
      part('stsc', words(0, 1, 1, count, 1)),
      part('stsz', words(0, SLICE.length, count)),
      part('stco', words(0, 1, 0)),
    ];
    findPart(parts, 'mdat').data = Buffer.alloc(count * SLICE.length, SLICE);
  });
