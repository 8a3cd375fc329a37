import { clean, cleanImage } from '@buzz/media-validation/clean';
import { decodeBmp } from '@buzz/media-validation/codec';
import { fixture } from '@buzz/test-support';
import assert from 'node:assert/strict';
import { bytes } from '../bytes.ts';
import { jpeg } from '../containers/jpeg.ts';
import { mp4 } from '../containers/mp4.ts';
import { part } from '../containers/part.ts';
import { mutateBytes } from '../mutate/bytes.ts';
import { treeMutator } from '../mutate/tree.ts';
import type { Random } from '../random.ts';
import { seed, seedsOf } from '../seeds.ts';
import { checkFile, checkImage } from './media.ts';
import type { Target } from './target.ts';

/** Changes bytes anywhere, and mostly keeps the length, which these formats' offsets depend on. */
const anywhereIn =
  (files: Buffer[]) =>
  (random: Random): Buffer => {
    let file = random.pick(files);
    for (let left = random.changeCount(); left > 0; left--) {
      const at = random.below(file.length);
      const changed = mutateBytes(random, file.subarray(at, at + 32));
      file = bytes(
        file.subarray(0, at),
        changed,
        file.subarray(at + (random.oneIn(8) ? 32 : changed.length)),
      );
    }
    return file;
  };

async function strippedOf(file: Uint8Array): Promise<Uint8Array | string> {
  const result = await clean(file);
  if (result.status === 'refused') return result.refusal.message;
  if (result.status !== 'needs_codec' || result.job.kind === 'video' || !result.stripped)
    return result.status;
  if (result.job.kind === 'image' && result.job.from === 'BMP' && !result.job.obstacle)
    decodeBmp(result.job.source);
  return result.stripped.read(0, result.stripped.size);
}

/** For formats that are stripped, and never stored. */
async function checkStripped(input: Buffer): Promise<string> {
  const outcome = await checkFile(input);
  const once = await strippedOf(input);
  if (typeof once === 'string') return outcome;
  const twice = await strippedOf(once);
  if (typeof twice === 'string') assert.fail(`The stripped file cannot be stripped: ${twice}`);
  assert.ok(Buffer.compare(once, twice) === 0, 'Stripping twice differs from stripping once');
  return 'stripped';
}

const strippedTarget = (make: (random: Random) => Buffer): Target<Buffer> => ({
  cases: 100_000,
  make,
  check: checkStripped,
});

const HEIF_FILES = seedsOf('avif', 'heic');
const [heifBoxes, heifBytes] = [treeMutator(mp4, HEIF_FILES), anywhereIn(HEIF_FILES)];

export const heif = strippedTarget((random) => (random.oneIn(3) ? heifBoxes : heifBytes)(random));
export const tiff = strippedTarget(anywhereIn(seedsOf('tif')));
export const bmp = strippedTarget(anywhereIn(seedsOf('bmp')));

function withXmp(name: string, properties: string): Buffer {
  const packet = `<a xmlns:g="http://ns.adobe.com/hdr-gain-map/1.0/" g:Version="1.0" ${properties}</a>`;
  return bytes(
    jpeg.write([part('\xe1', 'http://ns.adobe.com/xap/1.0/\0', packet)]),
    seed(name).subarray(2),
  );
}

const GAIN_MAPS = [
  fixture('refused/ultra-hdr.jpg'),
  bytes(
    withXmp('plain.jpg', '>'),
    withXmp(
      'grey.jpg',
      'g:Gamma="1"><g:GainMapMax><li>1.5</li><li>2</li><li>2e0</li></g:GainMapMax>',
    ),
  ),
].flatMap((original) => {
  const result = cleanImage(original);
  return result.status === 'cleaned' ? [original, Buffer.from(result.content)] : [original];
});

export const gainMap: Target<Buffer> = {
  cases: 200_000,
  make: anywhereIn(GAIN_MAPS),
  check: checkImage,
};
