import { receiveSecret, sendSecret } from '@buzz/pairing-client';
import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js';
import { randomBytes } from 'node:crypto';
import { verifySchnorr } from 'tiny-secp256k1';
import { WebSocket } from 'ws';
import { timedRuns, type Bench } from '../comparison.ts';
import { startRelay } from '../servers.ts';

const RUNS = 40;

/** Two keys, two shared secrets, and four events that one side signs and the relay and the other side verify. */
function curveOperations(): void {
  const [source, target] = [schnorr.keygen(), schnorr.keygen()];
  for (const [own, peer] of [
    [source, target],
    [target, source],
  ] as const) {
    secp256k1.getSharedSecret(own.secretKey, Uint8Array.of(2, ...peer.publicKey));
    for (const id of [randomBytes(32), randomBytes(32)]) {
      const signature = schnorr.sign(id, own.secretKey);
      if (
        !verifySchnorr(id, own.publicKey, signature) ||
        !schnorr.verify(signature, id, own.publicKey)
      )
        throw new Error('A signature does not verify.');
    }
  }
}

async function pairOnce(relay: string): Promise<void> {
  const both = { WebSocket, confirm: () => true };
  let received: Promise<unknown> | undefined;
  const result = await sendSecret({
    ...both,
    relays: [relay],
    payload: { type: 'custom', value: 'the secret' },
    showUri: (uri) => (received = receiveSecret({ ...both, uri, store: () => {} })),
  });
  await received;
  if (result !== 'stored') throw new Error(`The pairing ended as ${result}.`);
}

export async function pair(bench: Bench): Promise<void> {
  const { url } = await startRelay(bench);
  await bench.compare(
    {
      work: 'A whole pairing through the relay, without the human',
      baseline: 'Its curve operations alone',
      unit: 'ms',
      target: 1.5,
    },
    () => timedRuns(RUNS, () => pairOnce(url.href)),
    () => timedRuns(RUNS, curveOperations),
  );
}
