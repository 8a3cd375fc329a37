import { createRequire, Module } from 'node:module';

// @nostr-relay/common requires version 1 of @noble/hashes without declaring it, so under pnpm it
// finds version 2. This points it at the copy that its own @noble/curves uses.
const fromCommon = createRequire(createRequire(import.meta.url).resolve('@nostr-relay/common'));
const fromCurves = createRequire(fromCommon.resolve('@noble/curves/secp256k1'));
const MISSING = '@noble/hashes/sha256';
const found = fromCurves.resolve(MISSING);

const loader = Module as unknown as { _resolveFilename: (...args: unknown[]) => string };
const resolve = loader._resolveFilename;
loader._resolveFilename = (request, ...rest) =>
  request === MISSING ? found : resolve(request, ...rest);
