// libwebp as WebAssembly. The build embeds the binaries, so that they load without I/O in any runtime.

import { DECODER, ENCODER } from '#libwebp-binaries';
import createDecoder from '@jsquash/webp/codec/dec/webp_dec.js';
import createEncoder from '@jsquash/webp/codec/enc/webp_enc.js';
import { defaultOptions } from '@jsquash/webp/meta.js';
import { base64 } from '@scure/base';
import type { Dimensions } from '../../verdict.ts';

export interface Rgba extends Dimensions {
  data: Uint8ClampedArray;
}

interface Libwebp {
  /** Null for damaged data, and where memory runs out. */
  decode: (file: Uint8Array) => Rgba | null;
  encode: (
    data: Uint8ClampedArray,
    width: number,
    height: number,
    options: object,
  ) => Uint8Array | null;
}

const compiled = new Map<string, WebAssembly.Module>();

/** Emscripten fills the object that it is given, and with this hook does so before it returns. */
function instantiate(create: unknown, binary: string): Libwebp {
  const code =
    compiled.get(binary) ?? new WebAssembly.Module(new Uint8Array(base64.decode(binary)));
  compiled.set(binary, code);
  const module = {
    locateFile: (name: string): string => name,
    instantiateWasm(imports: WebAssembly.Imports, receive: (made: WebAssembly.Instance) => void) {
      const instance = new WebAssembly.Instance(code, imports);
      receive(instance);
      return instance.exports;
    },
  };
  // The package's own types for its factories are not published.
  (create as (settings: object) => unknown)(module);
  return module as unknown as Libwebp;
}

/** `exact` keeps the blank under transparent pixels, where libwebp would put what compresses best. */
const LOSSLESS = { ...defaultOptions, lossless: 1, exact: 1, quality: 50, method: 3 };

/** For one file. WebAssembly's memory never shrinks, so it has to go with the file. */
export function openLibwebp(): {
  decode: Libwebp['decode'];
  encodeLosslessly: (picture: Rgba) => Uint8Array | null;
} {
  let decoder: Libwebp | undefined;
  let encoder: Libwebp | undefined;
  return {
    decode: (file) => (decoder ??= instantiate(createDecoder, DECODER)).decode(file),
    encodeLosslessly: ({ data, width, height }) =>
      (encoder ??= instantiate(createEncoder, ENCODER)).encode(data, width, height, LOSSLESS),
  };
}
