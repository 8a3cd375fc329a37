import { deriveCode } from '@buzz/pairing-core';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';

const { Point } = secp256k1;
const { Fp, Fn } = Point;

export interface Search {
  readonly sourcePubkey: Uint8Array;
  readonly secret: Uint8Array;
  /** The last digits of the code. */
  readonly wanted: string;
  /** The source's nonce and then the target's, for a pairing with a commitment. */
  readonly nonces?: Uint8Array;
}

/**
 * A key for which the source shows the wanted digits. Key k shares the point kS with the source S,
 * so each next key costs one point addition, and a batch of those shares one field inversion.
 * HKDF's salt is hashed only once.
 */
export function searchKey({ sourcePubkey, secret, wanted, nonces }: Search): {
  key: Uint8Array;
  tries: number;
} {
  const batch = wanted.length > 3 ? 512 : 8;
  const firstBlock = utf8ToBytes(nonces ? 'nostr-pair-sas-commit-v1\x01' : 'nostr-pair-sas-v1\x01');
  const source = Point.fromBytes(Uint8Array.of(2, ...sourcePubkey));
  const extractor = hmac.create(sha256, secret);
  const stride = source.multiplyUnsafe(BigInt(batch)).toAffine();
  let first = batch + 1;
  let points = Array.from({ length: batch }, (_, index) =>
    source.multiplyUnsafe(BigInt(first + index)).toAffine(),
  );
  for (; ; first += batch) {
    const hit = points.findIndex(({ x }) => {
      const extracting = extractor.clone().update(Fp.toBytes(x));
      if (nonces) extracting.update(nonces);
      return deriveCode(hmac(sha256, extracting.digest(), firstBlock)).endsWith(wanted);
    });
    if (hit >= 0) return { key: Fn.toBytes(BigInt(first + hit)), tries: first + hit - batch };
    const inverses = Fp.invertBatch(points.map(({ x }) => Fp.sub(x, stride.x)));
    points = points.map(({ x, y }, index) => {
      const slope = Fp.mul(y - stride.y, inverses[index] ?? 0n);
      const nextX = Fp.create(slope * slope - x - stride.x);
      return { x: nextX, y: Fp.create(slope * (x - nextX) - y) };
    });
  }
}
