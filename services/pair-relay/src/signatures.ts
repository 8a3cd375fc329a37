import type { VerifySignature } from '@buzz/pairing-core/relay';
import { verifySchnorr } from 'tiny-secp256k1';

export const verifySignature: VerifySignature<boolean> = (signature, message, pubkey) => {
  try {
    return verifySchnorr(message, pubkey, signature);
  } catch {
    // It throws for a key off the curve, or a signature out of range.
    return false;
  }
};
