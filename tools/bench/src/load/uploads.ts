import { createToken, type Signer, type TokenScope } from '@buzz/blossom-auth';
import { createHash, randomBytes } from 'node:crypto';
import { getEventHash } from 'nostr-tools/pure';
import { signSchnorr, xOnlyPointFromScalar } from 'tiny-secp256k1';
import { headOf, type Request } from './connection.ts';

export function newSigner(): Signer {
  const key = randomBytes(32);
  const pubkey = Buffer.from(xOnlyPointFromScalar(key)).toString('hex');
  return (template) => {
    const id = getEventHash({ ...template, pubkey });
    return {
      ...template,
      pubkey,
      id,
      sig: Buffer.from(signSchnorr(Buffer.from(id, 'hex'), key)).toString('hex'),
    };
  };
}

/** Four uploads of each run at once, so two keys fill the server. */
const SIGNERS = [newSigner(), newSigner()];
let turn = 0;

/** A token of the key that signs the next upload. */
export const tokenOfNextUploader = (scope: TokenScope): Promise<string> =>
  createToken(SIGNERS[turn % SIGNERS.length] as Signer, scope);

/** Hashed and signed ahead of the clock. It expects 201, so the bytes must be new. */
export async function uploadOf(
  server: URL,
  verb: 'upload' | 'media',
  body: readonly Uint8Array[],
): Promise<Request & { sha256: string }> {
  const sha256 = body.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex');
  const authorization = await createToken(SIGNERS[turn++ % SIGNERS.length] as Signer, {
    verb,
    hashes: [sha256],
  });
  const length = body.reduce((sum, part) => sum + part.length, 0);
  const head = headOf('PUT', new URL(`/${verb}`, server), {
    authorization,
    'content-length': length,
    'x-sha-256': sha256,
  });
  return { head, body, status: 201, sha256 };
}
