import type * as noble from '@noble/curves/secp256k1.js';
import * as libsecp from 'tiny-secp256k1';

/** The same functions from libsecp256k1, for the simulated pairings, which spend their time in them. */
export function withFastCurves(real: typeof noble) {
  return {
    ...real,
    schnorr: {
      ...real.schnorr,
      getPublicKey: libsecp.xOnlyPointFromScalar,
      sign: libsecp.signSchnorr,
      verify: (signature: Uint8Array, message: Uint8Array, pubkey: Uint8Array) =>
        libsecp.verifySchnorr(message, pubkey, signature),
    },
    secp256k1: {
      ...real.secp256k1,
      getSharedSecret: (key: Uint8Array, point: Uint8Array) => libsecp.pointMultiply(point, key),
    },
  };
}
