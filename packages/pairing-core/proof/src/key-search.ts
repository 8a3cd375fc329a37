// Measures what the model leaves out: how fast one who holds the QR code can look for a key of
// their own that gives chosen digits. The source is the one in the NIP's test vectors.

import { deriveCode, derivePubkey, deriveSasInput, deriveSharedSecret } from '@buzz/pairing-core';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';

const SECRET = hexToBytes('a1b2c3d4e5f6a7b8c9d0e1f2a3b4c5d6e7f8a9b0c1d2e3f4a5b6c7d8e9f0a1b2');
const SOURCE_KEY = hexToBytes('7f4c11a9c9d1e3b5a7f2e4d6c8b0a2f4e6d8c0b2a4f6e8d0c2b4a6f8e0d2c4b5');
const TARGET_CODE = '863346';

const FIRST_BLOCK = utf8ToBytes('nostr-pair-sas-v1\x01');
const BATCH = 512;
const { Point } = secp256k1;
const { Fp, Fn } = Point;

/**
 * Key k shares the point kS with the source S, so each next key costs one point addition, and a
 * batch of those shares one field inversion. HKDF's salt is hashed only once.
 */
function search(sourcePubkey: Uint8Array): number {
  const source = Point.fromBytes(Uint8Array.of(2, ...sourcePubkey));
  const extractor = hmac.create(sha256, SECRET);
  const stride = source.multiplyUnsafe(BigInt(BATCH)).toAffine();
  let first = BATCH + 1;
  let points = Array.from({ length: BATCH }, (_, index) =>
    source.multiplyUnsafe(BigInt(first + index)).toAffine(),
  );
  for (; ; first += BATCH) {
    const hit = points.findIndex(({ x }) => {
      const extracted = extractor.clone().update(Fp.toBytes(x)).digest();
      return deriveCode(hmac(sha256, extracted, FIRST_BLOCK)) === TARGET_CODE;
    });
    if (hit >= 0) return first + hit;
    const inverses = Fp.invertBatch(points.map(({ x }) => Fp.sub(x, stride.x)));
    points = points.map(({ x, y }, index) => {
      const slope = Fp.mul(y - stride.y, inverses[index] ?? 0n);
      const nextX = Fp.create(slope * slope - x - stride.x);
      return { x: nextX, y: Fp.create(slope * (x - nextX) - y) };
    });
  }
}

const started = process.cpuUsage();
const key = search(derivePubkey(SOURCE_KEY));
const { user, system } = process.cpuUsage(started);

const shared = deriveSharedSecret(SOURCE_KEY, derivePubkey(Fn.toBytes(BigInt(key))));
const shown = deriveCode(deriveSasInput(shared, SECRET));
if (shown !== TARGET_CODE)
  throw new Error(`For the key that was found, the source shows ${shown}.`);

const [tries, seconds] = [key - BATCH, (user + system) / 1e6];
console.log(`The source shows ${shown} for key ${key}.`);
console.log(
  `${tries} keys in ${seconds.toFixed(1)} s of CPU: ${Math.round(tries / seconds)} a second.`,
);
