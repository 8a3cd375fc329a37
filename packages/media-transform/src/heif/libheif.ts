import { createRequire } from 'node:module';

/** Numbers are pointers into the module's memory. A call that can fail first takes one for its error. */
type Call = (...args: number[]) => number;

type Name =
  | 'context_alloc'
  | 'context_free'
  | 'context_read_from_memory_without_copy'
  | 'context_get_primary_image_handle'
  | 'decode_image'
  | 'decoding_options_alloc'
  | 'image_get_decoding_warnings'
  | 'image_get_bits_per_pixel_range'
  | 'image_get_height'
  | 'image_get_plane_readonly'
  | 'image_get_width'
  | 'image_release'
  | 'nclx_color_profile_free'
  | `image_handle_${
      | 'decode_image_tile'
      | 'get_height'
      | 'get_image_tiling'
      | 'get_luma_bits_per_pixel'
      | 'get_nclx_color_profile'
      | 'get_preferred_decoding_colorspace'
      | 'get_raw_color_profile'
      | 'get_raw_color_profile_size'
      | 'get_width'
      | 'has_alpha_channel'
      | 'is_premultiplied_alpha'
      | 'release'}`;

type Module = Record<`_heif_${Name}` | '_malloc' | '_free', Call> & {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
};

/** libheif's C interface. Nothing is freed after a failure, since the thread then ends. */
const wasm = createRequire(import.meta.url)('libheif-js/wasm-bundle') as Module;

export const call = (name: Name, ...args: number[]): number => wasm[`_heif_${name}`](...args) >>> 0;
export const allocate = (length: number): number => wasm._malloc(length) >>> 0;
export const free = (pointer: number): void => void wasm._free(pointer);
export const wordAt = (pointer: number): number => wasm.HEAPU32[pointer >>> 2] ?? 0;

/** Valid only until the next call, which may move the memory. */
export const viewOf = (pointer: number, length: number): Uint8Array =>
  wasm.HEAPU8.subarray(pointer, pointer + length);

export function copyIn(bytes: Uint8Array): number {
  const pointer = allocate(bytes.length);
  wasm.HEAPU8.set(bytes, pointer);
  return pointer;
}

const error = allocate(12);

export function succeeds(name: Name, ...args: number[]): boolean {
  call(name, error, ...args);
  return wordAt(error) === 0;
}

export function demand(name: Name, ...args: number[]): void {
  if (!succeeds(name, ...args))
    throw new Error(`heif_${name} failed with ${wordAt(error)}.${wordAt(error + 4)}`);
}
