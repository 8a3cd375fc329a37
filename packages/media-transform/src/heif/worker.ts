import { isSrgb, type Cicp, type Pixels } from '@buzz/media-validation/codec';
import { parentPort } from 'node:worker_threads';
import { allocate, call, copyIn, demand, free, succeeds, viewOf, wordAt } from './libheif.ts';

/** A grid of tiles as it is stored. Its last row and column may reach past the picture. */
interface Tiling {
  columns: number;
  rows: number;
  tileWidth: number;
  tileHeight: number;
  width: number;
  height: number;
}

/** The primary image of a HEIF file, with its dimensions as displayed, or as stored if it has `tiling`. */
export interface HeifPicture {
  width: number;
  height: number;
  channels: 3 | 4;
  premultiplied: boolean;
  isDeep: boolean;
  hasFullChroma: boolean;
  profile: Uint8Array | undefined;
  cicp: Cicp | undefined;
  /** Present where rows of tiles can be decoded apart. */
  tiling: Tiling | undefined;
}

/** Without `picture`, it asks what the file holds. With it, for one row of tiles, or for all if it has none. */
export interface HeifTask {
  file: Uint8Array;
  isGrid?: boolean;
  picture?: HeifPicture;
  row?: number;
}

/** Whole rows of pixels, from `top` down. */
export interface Band extends Pick<Pixels, 'data'> {
  top: number;
}

const RGB = 1;
const CHROMA_444 = 3;
const INTERLEAVED = 10;
const CHROMA = { 8: { 3: 10, 4: 11 }, 16: { 3: 14, 4: 15 } };

/** Room for the largest structure that libheif fills. */
const out = allocate(128);

/** Decoding options whose second byte, `ignore_transformations`, is set. */
const AS_STORED = call('decoding_options_alloc');
viewOf(AS_STORED, 2)[1] = 1;

function profileOf(handle: number): Uint8Array | undefined {
  const length = call('image_handle_get_raw_color_profile_size', handle);
  if (length === 0) return undefined;
  const pointer = allocate(length);
  demand('image_handle_get_raw_color_profile', handle, pointer);
  const profile = viewOf(pointer, length).slice();
  free(pointer);
  return profile;
}

function foreignCicpOf(handle: number): Cicp | undefined {
  if (!succeeds('image_handle_get_nclx_color_profile', handle, out)) return undefined;
  const cicp = { primaries: wordAt(wordAt(out) + 4), transfer: wordAt(wordAt(out) + 8) };
  call('nclx_color_profile_free', wordAt(out));
  return isSrgb(cicp) ? undefined : cicp;
}

function tilingOf(handle: number): Tiling | undefined {
  if (!succeeds('image_handle_get_image_tiling', handle, 0, out)) return undefined;
  const field = (index: number): number => wordAt(out + 4 * index);
  const [columns, rows, tileWidth, tileHeight] = [field(1), field(2), field(3), field(4)];
  return rows > 1
    ? { columns, rows, tileWidth, tileHeight, width: field(5), height: field(6) }
    : undefined;
}

function describe(handle: number, isGrid = false): HeifPicture {
  const cicp = foreignCicpOf(handle);
  const hasAlpha = call('image_handle_has_alpha_channel', handle) !== 0;
  const tiling = isGrid ? tilingOf(handle) : undefined;
  return {
    width: tiling?.width ?? call('image_handle_get_width', handle),
    height: tiling?.height ?? call('image_handle_get_height', handle),
    channels: hasAlpha ? 4 : 3,
    premultiplied: call('image_handle_is_premultiplied_alpha', handle) !== 0,
    // Eight bits would band under the steep curves of HDR, and are enough for the rest.
    isDeep: (cicp?.transfer ?? 0) >= 16 && call('image_handle_get_luma_bits_per_pixel', handle) > 8,
    hasFullChroma:
      succeeds('image_handle_get_preferred_decoding_colorspace', handle, out, out + 4) &&
      wordAt(out + 4) === CHROMA_444,
    profile: profileOf(handle),
    cicp,
    tiling,
  };
}

/** libheif leaves 10 or 12 bits at the low end of each 16. */
function widened(bytes: Uint8Array, bits: number): Uint16Array {
  const samples = new Uint16Array(bytes.buffer);
  const scale = 0xffff / (2 ** bits - 1);
  for (let at = 0; at < samples.length; at++) samples[at] = Math.round((samples[at] ?? 0) * scale);
  return samples;
}

function decodeBand(handle: number, picture: HeifPicture, row: number): Band {
  const { width, height, channels, isDeep, tiling } = picture;
  const grid = tiling ?? { columns: 1, tileWidth: width, tileHeight: height };
  const top = row * grid.tileHeight;
  const bottom = Math.min(height, top + grid.tileHeight);
  const [chroma, pixelBytes] = [CHROMA[isDeep ? 16 : 8][channels], channels * (isDeep ? 2 : 1)];
  const data = new Uint8Array(Math.max(0, bottom - top) * width * pixelBytes);
  let bits = 8;

  for (let column = 0; column < grid.columns; column++) {
    if (tiling)
      demand('image_handle_decode_image_tile', handle, out, RGB, chroma, AS_STORED, column, row);
    else demand('decode_image', handle, out, RGB, chroma, 0);
    const image = wordAt(out);
    // A tile that fails is left black, with only a warning.
    const isWhole =
      call('image_get_decoding_warnings', image, 0, 0, 0) === 0 &&
      call('image_get_width', image, INTERLEAVED) === grid.tileWidth &&
      call('image_get_height', image, INTERLEAVED) === grid.tileHeight;
    if (!isWhole) throw new Error('A tile does not decode.');

    const plane = call('image_get_plane_readonly', image, INTERLEAVED, out);
    const left = column * grid.tileWidth;
    const right = Math.min(width, left + grid.tileWidth);
    for (let y = top; y < bottom && left < right; y++) {
      const start = plane + (y - top) * wordAt(out);
      data.set(viewOf(start, (right - left) * pixelBytes), ((y - top) * width + left) * pixelBytes);
    }
    bits = call('image_get_bits_per_pixel_range', image, INTERLEAVED);
    call('image_release', image);
  }
  return { top, data: isDeep ? widened(data, bits) : data };
}

function answerTo({ file, isGrid, picture, row = 0 }: HeifTask): HeifPicture | Band {
  const [context, copy] = [call('context_alloc'), copyIn(file)];
  demand('context_read_from_memory_without_copy', context, copy, file.length, 0);
  demand('context_get_primary_image_handle', context, out);
  const handle = wordAt(out);
  const answer = picture ? decodeBand(handle, picture, row) : describe(handle, isGrid);
  call('image_handle_release', handle);
  call('context_free', context);
  free(copy);
  return answer;
}

parentPort?.on('message', (task: HeifTask) => {
  const answer = answerTo(task);
  parentPort?.postMessage(answer, 'data' in answer ? [answer.data.buffer as ArrayBuffer] : []);
});
