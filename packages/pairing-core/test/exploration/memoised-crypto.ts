import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

/** Every secret that has been derived since this was last emptied, to see that it gets wiped. */
export const derivedKeys: Uint8Array[] = [];

const keyOf = (value: unknown) =>
  value instanceof Uint8Array ? Buffer.from(value).toString('latin1') : JSON.stringify(value);

/** The real function runs once for each input. Arrays are copied, since sessions wipe them. */
function memoise(real: (...args: unknown[]) => unknown, { isSecret = false } = {}) {
  const results = new Map<string, { value: unknown } | { error: unknown }>();
  return (...args: unknown[]) => {
    const key = args.map(keyOf).join('|');
    let result = results.get(key);
    if (!result) {
      try {
        result = { value: real(...args) };
      } catch (error) {
        result = { error };
      }
      results.set(key, result);
    }
    if ('error' in result) throw result.error;
    if (!(result.value instanceof Uint8Array)) return result.value;
    const copy = result.value.slice();
    // A shared point begins with a parity byte, which is not part of the secret.
    if (isSecret) derivedKeys.push(copy.subarray(-32));
    return copy;
  };
}

const { schnorr, secp256k1 } = require('@noble/curves/secp256k1.js');
const { extract, hkdf } = require('@noble/hashes/hkdf.js');
const nip44 = require('nostr-tools/nip44');
const { getEventHash } = require('nostr-tools/pure');

const MEMOISED: Record<string, object> = {
  '@noble/curves/secp256k1.js': {
    schnorr: {
      getPublicKey: memoise(schnorr.getPublicKey),
      sign: memoise(schnorr.sign),
      verify: memoise(schnorr.verify),
    },
    secp256k1: {
      utils: secp256k1.utils,
      getSharedSecret: memoise(secp256k1.getSharedSecret, { isSecret: true }),
    },
  },
  '@noble/hashes/hkdf.js': {
    extract: memoise(extract, { isSecret: true }),
    hkdf: memoise(hkdf, { isSecret: true }),
  },
  'nostr-tools/nip44': {
    v2: nip44.v2,
    encrypt: memoise(nip44.encrypt),
    decrypt: memoise(nip44.decrypt),
  },
  'nostr-tools/pure': { getEventHash: memoise(getEventHash) },
};

export const requireMemoised = (name: string) => MEMOISED[name] ?? require(name);
