import type { SignatureCheck } from '@buzz/blossom-auth';
import { LRUCache } from 'lru-cache';
import { verifySchnorr } from 'tiny-secp256k1';

/** One read token serves a whole gallery, and an agent sends the same proof with every request. */
const valid = new LRUCache<string, true>({ max: 10_000 });

/** libsecp256k1 as WebAssembly, which is several times faster than the library's default. */
export const checkSignature: SignatureCheck = (signature, id, pubkey) => {
  const signed = [signature, id, pubkey].map((bytes) => Buffer.from(bytes).toString('hex')).join();
  if (valid.get(signed)) return true;
  try {
    if (!verifySchnorr(id, pubkey, signature)) return false;
  } catch {
    // It throws for malformed input, where our callers expect a plain no.
    return false;
  }
  valid.set(signed, true);
  return true;
};
