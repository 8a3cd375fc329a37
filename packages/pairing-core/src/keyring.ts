import { equalBytes } from '@noble/ciphers/utils.js';
import { schnorr } from '@noble/curves/secp256k1.js';
import { bytesToHex, clean, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { getEventHash } from 'nostr-tools/pure';
import { decrypt, deriveConversationKey, encrypt, NONCE_BYTES } from './cipher.ts';
import {
  deriveCode,
  deriveCommitment,
  derivePubkey,
  deriveSasInput,
  deriveSessionId,
  deriveSharedSecret,
  deriveTranscriptHash,
  KEY_BYTES,
} from './derive.ts';
import { PairingUsageError } from './errors.ts';
import { PAIRING_KIND, type EventDraft, type PairingEvent } from './event.ts';

export type RandomBytes = (length: number) => Uint8Array;

/** What each side shows the other: the offer holds the first, and `sas-confirm` the second. */
type Proof = 'sessionId' | 'transcriptHash';

interface Peer {
  readonly pubkey: string;
  readonly conversationKey: Uint8Array;
  /** Wiped as soon as the code is derived. */
  readonly sharedSecret: Uint8Array;
}

export function commitmentTo(targetPubkey: string, nonce: string): string {
  return bytesToHex(deriveCommitment(hexToBytes(targetPubkey), hexToBytes(nonce)));
}

/** Holds every secret byte of one session, so that there is one place to wipe. */
export class Keyring {
  readonly pubkey: string;
  readonly #randomBytes: RandomBytes;
  readonly #privateKey: Uint8Array;
  readonly #secret: Uint8Array;
  readonly #sessionId: Uint8Array;
  #peer: Peer | undefined;
  #nonce: Uint8Array | undefined;
  #agreed: { readonly code: string; readonly transcriptHash: Uint8Array } | undefined;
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
    return this.#agreed?.code;
  }

  secretForUri(): string {
    return bytesToHex(this.#secret);
  }

  /** This device's one nonce. It is drawn when it is first asked for. */
  nonce(): string {
    return bytesToHex((this.#nonce ??= this.#randomBytes(KEY_BYTES)));
  }

  lockTo(pubkey: string): void {
    const sharedSecret =
      this.#stranger?.pubkey === pubkey
        ? this.#stranger.sharedSecret.slice()
        : deriveSharedSecret(this.#privateKey, hexToBytes(pubkey));
    this.#peer = { pubkey, conversationKey: deriveConversationKey(sharedSecret), sharedSecret };
  }

  /** Derives the code and the transcript hash: with the peer's nonce, or else as version 1 does. */
  agree(side: 'source' | 'target', peerNonce?: string): void {
    const { pubkey, sharedSecret } = this.#lockedPeer();
    const bySide = (own: string, peer: string): Record<typeof side, Uint8Array> => ({
      source: hexToBytes(side === 'source' ? own : peer),
      target: hexToBytes(side === 'source' ? peer : own),
    });
    const nonces = peerNonce === undefined ? undefined : bySide(this.nonce(), peerNonce);
    const sasInput = deriveSasInput(sharedSecret, this.#secret, nonces);
    const { source: sourcePubkey, target: targetPubkey } = bySide(this.pubkey, pubkey);
    const transcript = { sessionId: this.#sessionId, sourcePubkey, targetPubkey, sasInput };
    this.#agreed = {
      code: deriveCode(sasInput),
      transcriptHash: deriveTranscriptHash(transcript, this.#secret),
    };
    clean(sharedSecret, sasInput);
  }

  proof(name: Proof): string {
    const bytes = name === 'sessionId' ? this.#sessionId : this.#agreed?.transcriptHash;
    if (!bytes) throw new PairingUsageError('The session has no code yet.');
    return bytesToHex(bytes);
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
    if (this.#peer) clean(this.#peer.conversationKey, this.#peer.sharedSecret);
    if (this.#nonce) clean(this.#nonce);
    if (this.#agreed) clean(this.#agreed.transcriptHash);
    this.#peer = undefined;
    this.#agreed = undefined;
  }

  #lockedPeer(): Peer {
    if (!this.#peer) throw new PairingUsageError('The session has no peer.');
    return this.#peer;
  }
}
