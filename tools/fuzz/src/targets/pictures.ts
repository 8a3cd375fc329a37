import { clean, cleanImage } from '@buzz/media-validation/clean';
import { decodeBmp } from '@buzz/media-validation/codec';
import { fixture } from '@buzz/test-support';
import assert from 'node:assert/strict';
import { bytes } from '../bytes.ts';
import { jpeg } from '../containers/jpeg.ts';
import { mp4 } from '../containers/mp4.ts';
import { part } from '../containers/part.ts';
import { mutateAnywhere } from '../mutate/bytes.ts';
import { mutateExif } from '../mutate/metadata.ts';
import { oneOf, repeatedly } from '../mutate/mutator.ts';
import { treeMutator } from '../mutate/tree.ts';
import { seed, seedsOf } from '../seeds.ts';
import { checkFile, checkImage } from './media.ts';
import type { Target } from './target.ts';

const anywhere = repeatedly(mutateAnywhere);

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

const HEIF_FILES = [...seedsOf('avif', 'heic'), fixture('refused/phone.heic')];

export const heif: Target<Buffer> = {
  shares: 3,
  seeds: HEIF_FILES,
  mutate: oneOf(treeMutator(mp4, HEIF_FILES), anywhere, anywhere),
  check: checkStripped,
};

export const tiff: Target<Buffer> = {
  shares: 2,
  seeds: seedsOf('tif'),
  mutate: oneOf(anywhere, repeatedly(mutateExif)),
  check: checkStripped,
};

export const bmp: Target<Buffer> = {
  seeds: seedsOf('bmp'),
  mutate: anywhere,
  check: checkStripped,
};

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
  shares: 2,
  seeds: GAIN_MAPS,
  mutate: anywhere,
  check: checkImage,
};
