import type { SignatureCheck } from '@buzz/blossom-auth';
import { verifySchnorr } from 'tiny-secp256k1';

/** libsecp256k1 as WebAssembly, which is several times faster than the library's default. */
export const checkSignature: SignatureCheck = (signature, id, pubkey) => {
  try {
    return verifySchnorr(id, pubkey, signature);
  } catch {
    // It throws for malformed input, where our callers expect a plain no.
    return false;
  }
};
