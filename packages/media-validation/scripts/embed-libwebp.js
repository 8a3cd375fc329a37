// Writes libwebp's WebAssembly into a module, since a pure package can neither read nor fetch a file.
import { readFileSync, writeFileSync } from 'node:fs';

const read = (path) => readFileSync(new URL(import.meta.resolve(`@jsquash/webp/codec/${path}`)));
const constant = (name, path) => `export const ${name} = '${read(path).toString('base64')}';\n`;

writeFileSync(
  new URL('../dist/libwebp-binaries.js', import.meta.url),
  `/*! ${read('LICENSE.codec.md').toString()} */\n` +
    constant('DECODER', 'dec/webp_dec.wasm') +
    constant('ENCODER', 'enc/webp_enc.wasm'),
);
