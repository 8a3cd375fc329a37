// The key search against real sessions. A user who compares only the last digits stands for a
// shorter code, at which a blind guess wins often enough to be counted.

import {
  deriveCode,
  deriveCommitment,
  derivePubkey,
  deriveSasInput,
  deriveSessionId,
  deriveSharedSecret,
  PAIRING_KIND,
  SourceSession,
  TargetSession,
  type SessionOptions,
  type Step,
} from '@buzz/pairing-core';
import { parsePairingUri } from '@buzz/pairing-qr';
import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import * as nip44 from 'nostr-tools/nip44';
import { finalizeEvent } from 'nostr-tools/pure';
import { searchKey } from './search.ts';

type Random = NonNullable<SessionOptions['randomBytes']>;

const COMMON = { relays: ['wss://relay.example'], payload: { type: 'nsec', value: 'x' } } as const;

/** It has read the QR code, sees both screens, and holds back the real target's offer. */
class Attacker {
  readonly sourcePubkey: Uint8Array;
  readonly secret: Uint8Array;
  readonly #source: SourceSession;

  constructor(source: SourceSession) {
    this.#source = source;
    this.sourcePubkey = hexToBytes(source.pubkey);
    this.secret = hexToBytes(parsePairingUri(source.uri()).secret);
  }

  /** Gives the source's nonce, if it answers with one. */
  offer(key: Uint8Array, nonce?: Uint8Array): Uint8Array | undefined {
    const commit = nonce && bytesToHex(deriveCommitment(derivePubkey(key), nonce));
    const session_id = bytesToHex(deriveSessionId(this.secret));
    const [answer] = this.#tell(key, { type: 'offer', version: 1, session_id, commit }).send;
    if (!answer || !nonce) return undefined;
    const text = nip44.decrypt(answer.content, nip44.getConversationKey(key, answer.pubkey));
    return hexToBytes((JSON.parse(text) as { nonce: string }).nonce);
  }

  reveal(key: Uint8Array, nonce: Uint8Array): void {
    this.#tell(key, { type: 'reveal', nonce: bytesToHex(nonce) });
  }

  #tell(key: Uint8Array, message: object): Step {
    const { pubkey } = this.#source;
    const content = nip44.encrypt(JSON.stringify(message), nip44.getConversationKey(key, pubkey));
    const draft = { kind: PAIRING_KIND, created_at: 0, tags: [['p', pubkey]], content };
    return this.#source.receive(finalizeEvent(draft, key));
  }
}

interface Attack {
  readonly source: { commit?: boolean; requireCommit?: boolean };
  /** The target scans a code of the attacker's, so that it shows digits before the source does. */
  readonly isForged?: boolean;
  readonly play: (attacker: Attacker, wanted: string, random: Random) => void;
}

const searchAndOffer: Attack['play'] = (attacker, wanted) =>
  void attacker.offer(
    searchKey({ sourcePubkey: attacker.sourcePubkey, secret: attacker.secret, wanted }).key,
  );

export const ATTACKS = {
  'version 1: search, then offer': { source: {}, play: searchAndOffer },
  'commitment: offer as version 1': { source: { commit: true }, play: searchAndOffer },
  'commitment, forged code: offer as version 1': {
    source: { commit: true },
    isForged: true,
    play: searchAndOffer,
  },
  'required, forged code: offer as version 1': {
    source: { requireCommit: true },
    isForged: true,
    play: searchAndOffer,
  },
  'required, forged code: search with a guessed nonce': {
    source: { requireCommit: true },
    isForged: true,
    play(attacker, wanted, random) {
      const { sourcePubkey, secret } = attacker;
      const nonce = random(32);
      const { key } = searchKey({
        sourcePubkey,
        secret,
        wanted,
        nonces: concatBytes(random(32), nonce),
      });
      attacker.offer(key, nonce);
      attacker.reveal(key, nonce);
    },
  },
  "required, forged code: search after the source's nonce": {
    source: { requireCommit: true },
    isForged: true,
    play(attacker, wanted, random) {
      const key = random(32);
      const source = attacker.offer(key, random(32)) ?? new Uint8Array();
      const shared = deriveSharedSecret(key, attacker.sourcePubkey);
      let target;
      do target = random(32);
      while (
        !deriveCode(deriveSasInput(shared, attacker.secret, { source, target })).endsWith(wanted)
      );
      attacker.reveal(key, target);
    },
  },
} satisfies Record<string, Attack>;

/** How often both screens come to show the same last digits, while the source talks to the attacker. */
export function countWins(
  attack: Attack,
  trials: number,
  digits: number,
  randomBytes: Random,
): number {
  let wins = 0;
  for (let trial = 0; trial < trials; trial++) {
    const source = new SourceSession({ ...COMMON, ...attack.source, randomBytes });
    const scanned = attack.isForged ? new SourceSession({ ...COMMON, randomBytes }) : source;
    const target = new TargetSession({ uri: scanned.uri(), commit: true, randomBytes });
    target.offer();
    // With no digits to aim at, it aims at any.
    attack.play(new Attacker(source), (target.code ?? '000000').slice(-digits), randomBytes);
    if (target.code && source.code?.endsWith(target.code.slice(-digits))) wins += 1;
  }
  return wins;
}
