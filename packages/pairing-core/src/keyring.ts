import { equalBytes } from '@noble/ciphers/utils.js';
import { schnorr } from '@noble/curves/secp256k1.js';
import { bytesToHex, clean, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { getEventHash } from 'nostr-tools/pure';
import { decrypt, deriveConversationKey, encrypt, NONCE_BYTES } from './cipher.ts';
import {
  deriveCode,
  derivePubkey,
  deriveSasInput,
  deriveSessionId,
  deriveSharedSecret,
  deriveTranscriptHash,
  KEY_BYTES,
} from './derive.ts';
import { PairingUsageError } from './errors.ts';
import { PAIRING_KIND, type EventDraft, type PairingEvent } from './event.ts';
import type { Role } from './transitions.ts';

export type RandomBytes = (length: number) => Uint8Array;

/** What each side shows the other: the offer holds the first, and `sas-confirm` the second. */
type Proof = 'sessionId' | 'transcriptHash';

interface Peer {
  readonly pubkey: string;
  readonly code: string;
  readonly conversationKey: Uint8Array;
  readonly transcriptHash: Uint8Array;
}

/** Holds every secret byte of one session, so that there is one place to wipe. */
export class Keyring {
  readonly pubkey: string;
  readonly #randomBytes: RandomBytes;
  readonly #privateKey: Uint8Array;
  readonly #secret: Uint8Array;
  readonly #sessionId: Uint8Array;
  #peer: Peer | undefined;
  /** The author of the event in hand, so that locking to it takes no second ECDH. */
  #stranger: { readonly pubkey: string; readonly sharedSecret: Uint8Array } | undefined;

  /** The source draws the session secret, and the target passes the one that it scanned. */
  constructor(randomBytes: RandomBytes, secret?: string) {
    this.#randomBytes = randomBytes;
    // One draw in 2^128 is not a valid scalar, and `derivePubkey` throws on it.
    this.#privateKey = randomBytes(KEY_BYTES);
    this.pubkey = bytesToHex(derivePubkey(this.#privateKey));
    this.#secret = secret === undefined ? randomBytes(KEY_BYTES) : hexToBytes(secret);
    this.#sessionId = deriveSessionId(this.#secret);
  }

  get peerPubkey(): string | undefined {
    return this.#peer?.pubkey;
  }

  get code(): string | undefined {
    return this.#peer?.code;
  }

  secretForUri(): string {
    return bytesToHex(this.#secret);
  }

  lockTo(peerPubkey: string, ownRole: Role): void {
    const [own, peer] = [hexToBytes(this.pubkey), hexToBytes(peerPubkey)];
    const [sourcePubkey, targetPubkey] = ownRole === 'source' ? [own, peer] : [peer, own];
    const sharedSecret =
      this.#stranger?.pubkey === peerPubkey
        ? this.#stranger.sharedSecret
        : deriveSharedSecret(this.#privateKey, peer);
    const sasInput = deriveSasInput(sharedSecret, this.#secret);
    const transcript = { sessionId: this.#sessionId, sourcePubkey, targetPubkey, sasInput };
    this.#peer = {
      pubkey: peerPubkey,
      code: deriveCode(sasInput),
      conversationKey: deriveConversationKey(sharedSecret),
      transcriptHash: deriveTranscriptHash(transcript, this.#secret),
    };
    clean(sharedSecret, sasInput);
  }

  proof(name: Proof): string {
    return bytesToHex(name === 'sessionId' ? this.#sessionId : this.#lockedPeer().transcriptHash);
  }

  /** Compares in constant time. */
  matches(name: Proof, claimed: string): boolean {
    return equalBytes(utf8ToBytes(this.proof(name)), utf8ToBytes(claimed));
  }

  /** The caller has checked the signature, and that the author is the peer if there is one. */
  open(event: PairingEvent): string | undefined {
    if (this.#peer) return decrypt(event.content, this.#peer.conversationKey);
    const sharedSecret = deriveSharedSecret(this.#privateKey, hexToBytes(event.pubkey));
    this.#stranger = { pubkey: event.pubkey, sharedSecret };
    const conversationKey = deriveConversationKey(sharedSecret);
    const plaintext = decrypt(event.content, conversationKey);
    clean(conversationKey);
    return plaintext;
  }

  /** Call it once an event has been dealt with. */
  forgetStranger(): void {
    if (this.#stranger) clean(this.#stranger.sharedSecret);
    this.#stranger = undefined;
  }

  seal(plaintext: string, createdAt: number): PairingEvent {
    const { conversationKey, pubkey } = this.#lockedPeer();
    const content = encrypt(plaintext, conversationKey, this.#randomBytes(NONCE_BYTES));
    return this.sign({ created_at: createdAt, kind: PAIRING_KIND, tags: [['p', pubkey]], content });
  }

  sign({ created_at, kind, tags, content }: EventDraft): PairingEvent {
    const event = { pubkey: this.pubkey, created_at, kind, tags, content };
    const id = getEventHash(event);
    const sig = schnorr.sign(hexToBytes(id), this.#privateKey, this.#randomBytes(KEY_BYTES));
    return { id, ...event, sig: bytesToHex(sig) };
  }

  wipe(): void {
    clean(this.#privateKey, this.#secret, this.#sessionId);
    if (this.#peer) clean(this.#peer.conversationKey, this.#peer.transcriptHash);
    this.#peer = undefined;
  }

  #lockedPeer(): Peer {
    if (!this.#peer) throw new PairingUsageError('The session has no peer.');
    return this.#peer;
  }
}
