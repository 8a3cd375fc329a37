import { type Removed } from '@buzz/media-validation/clean';
import {
  isSrgb,
  kindsInMetadata,
  originalPixelsRefusal,
  type Cicp,
  type HeifJob,
} from '@buzz/media-validation/codec';
import { parentPort, workerData } from 'node:worker_threads';
import {
  allocate,
  call,
  copyIn,
  demand,
  succeeds,
  UnsupportedCoding,
  viewOf,
  wordAt,
} from './libheif.ts';
import type { HeifAnswer, Pixels } from './picture.ts';

const RGB = 1;
const INTERLEAVED = 10;
const CHROMA = { 8: { 3: 10, 4: 11 }, 16: { 3: 14, 4: 15 } };
const OMIT_ALPHA_AND_DEPTH = 6;
const MAX_BLOCKS = 8;

const out = allocate(4 * MAX_BLOCKS);

function metadataBlocks(handle: number, type: 'Exif' | 'mime'): Uint8Array[] {
  const count = call(
    'image_handle_get_list_of_metadata_block_IDs',
    handle,
    copyIn(Buffer.from(`${type}\0`)),
    out,
    MAX_BLOCKS,
  );
  return Array.from({ length: count }, (_, index) => wordAt(out + 4 * index)).map((id) => {
    const length = call('image_handle_get_metadata_size', handle, id);
    const block = allocate(length);
    return succeeds('image_handle_get_metadata', handle, id, block)
      ? viewOf(block, length).slice()
      : new Uint8Array();
  });
}

/** An EXIF item starts with the distance to its TIFF header. */
const tiffIn = (item: Uint8Array): Uint8Array =>
  item.length < 4 ? item : item.subarray(4 + Buffer.from(item.buffer).readUInt32BE());

function removedFrom(context: number, handle: number): Removed[] {
  const found: [Removed, number][] = [
    ['embedded_image', call('image_handle_get_number_of_thumbnails', handle)],
    ['extra_images', call('context_get_number_of_top_level_images', context) - 1],
    ['depth_map', call('image_handle_has_depth_image', handle)],
  ];
  return [
    ...kindsInMetadata({
      exif: metadataBlocks(handle, 'Exif').map(tiffIn),
      xmp: metadataBlocks(handle, 'mime'),
    }),
    ...found.flatMap(([kind, count]) => (count > 0 ? [kind] : [])),
  ];
}

function profileOf(handle: number): Uint8Array | undefined {
  const length = call('image_handle_get_raw_color_profile_size', handle);
  if (length === 0) return undefined;
  const profile = allocate(length);
  demand('image_handle_get_raw_color_profile', handle, profile);
  return viewOf(profile, length).slice();
}

function foreignCicpOf(handle: number): Cicp | undefined {
  if (!succeeds('image_handle_get_nclx_color_profile', handle, out)) return undefined;
  const cicp = { primaries: wordAt(wordAt(out) + 4), transfer: wordAt(wordAt(out) + 8) };
  return isSrgb(cicp) ? undefined : cicp;
}

/** libheif leaves 10 or 12 bits at the low end of each 16. */
function widened(bytes: Uint8Array<ArrayBuffer>, bits: number): Uint16Array<ArrayBuffer> {
  const samples = new Uint16Array(bytes.buffer);
  const scale = 0xffff / (2 ** bits - 1);
  for (let at = 0; at < samples.length; at++) samples[at] = Math.round((samples[at] ?? 0) * scale);
  return samples;
}

function decodePixels(handle: number, channels: 3 | 4, bits: 8 | 16): Pixels {
  demand('decode_image', handle, out, RGB, CHROMA[bits][channels], 0);
  const image = wordAt(out);
  // A tile that fails is left black, with only a warning.
  if (call('image_get_decoding_warnings', image, 0, 0, 0) > 0)
    throw new Error('A tile does not decode.');

  const [width, height] = [
    call('image_get_width', image, INTERLEAVED),
    call('image_get_height', image, INTERLEAVED),
  ];
  const plane = call('image_get_plane_readonly', image, INTERLEAVED, out);
  const rowBytes = (width * channels * bits) / 8;
  const data = new Uint8Array(rowBytes * height);
  for (let row = 0; row < height; row++)
    data.set(viewOf(plane + row * wordAt(out), rowBytes), row * rowBytes);
  return {
    data:
      bits === 8 ? data : widened(data, call('image_get_bits_per_pixel_range', image, INTERLEAVED)),
    width,
    height,
    channels,
    premultiplied: call('image_handle_is_premultiplied_alpha', handle) !== 0,
  };
}

function read({ file, isAv1 }: HeifJob): HeifAnswer {
  const context = call('context_alloc');
  demand('context_read_from_memory_without_copy', context, copyIn(file), file.length, 0);
  demand('context_get_primary_image_handle', context, out);
  const handle = wordAt(out);

  const size = {
    width: call('image_handle_get_width', handle),
    height: call('image_handle_get_height', handle),
  };
  const refusal = originalPixelsRefusal(size);
  if (refusal) return { refusal };

  const [profile, cicp] = [profileOf(handle), foreignCicpOf(handle)];
  const hasAlpha = call('image_handle_has_alpha_channel', handle) !== 0;
  // Eight bits would band under the steep curves of HDR, and are enough for the rest.
  const isDeep =
    (cicp?.transfer ?? 0) >= 16 && call('image_handle_get_luma_bits_per_pixel', handle) > 8;
  const hasGainMap =
    call('image_handle_get_number_of_auxiliary_images', handle, OMIT_ALPHA_AND_DEPTH) > 0 &&
    Buffer.from(file.buffer).includes('gainmap');
  return {
    ...size,
    hasAlpha,
    isDeep,
    profile,
    cicp,
    removed: [
      ...removedFrom(context, handle),
      ...(hasGainMap ? (['gain_map'] as const) : []),
      ...(profile ? (['colour_profile'] as const) : []),
    ],
    pixels: isAv1 ? undefined : decodePixels(handle, hasAlpha ? 4 : 3, isDeep ? 16 : 8),
  };
}

function answerTo(job: HeifJob): HeifAnswer {
  try {
    return read(job);
  } catch (error) {
    if (!(error instanceof UnsupportedCoding)) throw error;
    const message =
      'The file is a kind of HEIF that cannot be converted: only HEIC and AVIF photos can. Save it as JPEG or PNG.';
    return { refusal: { code: 'unsupported_codec', message } };
  }
}

const answer = answerTo(workerData as HeifJob);
parentPort?.postMessage(
  answer,
  'pixels' in answer && answer.pixels ? [answer.pixels.data.buffer] : [],
);
