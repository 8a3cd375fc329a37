import { createHash, hkdfSync } from 'node:crypto';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import * as nip44 from 'nostr-tools/nip44';
import {
  finalizeEvent,
  generateSecretKey,
  getPublicKey,
  type EventTemplate,
} from 'nostr-tools/pure';
import {
  SourceSession,
  TargetSession,
  type PairingEvent,
  type TargetOptions,
} from '../src/index.ts';

export const PAYLOAD = { type: 'nsec', value: 'nsec1-the-users-secret' } as const;
export const PAYLOAD_MESSAGE = { type: 'payload', payload_type: 'nsec', payload: PAYLOAD.value };
export const RELAYS = ['wss://relay.example.com'];

export class Clock {
  time = 1_800_000_000_000;
  readonly now = () => this.time;
}

const bytes = (hex: string) => Buffer.from(hex, 'hex');
const hkdf = (input: string, salt: string, info: string) =>
  Buffer.from(hkdfSync('sha256', bytes(input), bytes(salt), info, 32)).toString('hex');

export const commitmentOf = (pubkey: string, nonce: string) =>
  createHash('sha256')
    .update('nostr-pair-commit-v1')
    .update(bytes(pubkey + nonce))
    .digest('hex');

/** The other end, written from the NIP on nostr-tools and OpenSSL, and free to break any rule. */
export class Outsider {
  readonly key = generateSecretKey();
  readonly pubkey = getPublicKey(this.key);

  write(recipient: string, message: object | string, overrides: Partial<EventTemplate> = {}) {
    const plaintext = typeof message === 'string' ? message : JSON.stringify(message);
    const content = nip44.encrypt(plaintext, nip44.getConversationKey(this.key, recipient));
    const template = { kind: 24134, created_at: 1_800_000_000, tags: [['p', recipient]], content };
    return this.sign({ ...template, ...overrides });
  }

  sign(template: EventTemplate) {
    return finalizeEvent(template, this.key);
  }

  read(events: readonly PairingEvent[]) {
    return events.map(({ content, pubkey }) =>
      JSON.parse(nip44.decrypt(content, nip44.getConversationKey(this.key, pubkey))),
    );
  }

  /** `nonces` is the source's and then the target's, in hex. */
  derive(secret: string, source: string, target: string, nonces?: string) {
    const other = bytes(`02${source === this.pubkey ? target : source}`);
    const shared = Buffer.from(secp256k1.getSharedSecret(this.key, other)).toString('hex', 1);
    const sessionId = hkdf(secret, '', 'nostr-pair-session-id');
    const sasInput = nonces
      ? hkdf(shared + nonces, secret, 'nostr-pair-sas-commit-v1')
      : hkdf(shared, secret, 'nostr-pair-sas-v1');
    const hash = hkdf(sessionId + source + target + sasInput, secret, 'nostr-pair-transcript-v1');
    return {
      code: String(bytes(sasInput).readUInt32BE() % 1e6).padStart(6, '0'),
      offer: { type: 'offer', version: 1, session_id: sessionId },
      sasConfirm: { type: 'sas-confirm', transcript_hash: hash },
    };
  }
}

/** Our source, and an outsider who has scanned its QR code. */
function sourceAndOutsider(options: object = {}) {
  const clock = new Clock();
  const session = new SourceSession({
    relays: RELAYS,
    payload: PAYLOAD,
    now: clock.now,
    ...options,
  });
  const peer = new Outsider();
  const secret = new URL(session.uri()).searchParams.get('secret')!;
  const tell = (message: object | string) => session.receive(peer.write(session.pubkey, message));
  return {
    session,
    peer,
    clock,
    tell,
    secret,
    ...peer.derive(secret, session.pubkey, peer.pubkey),
  };
}

type TargetExtras = Partial<TargetOptions> & { suffix?: string };

/** Our target, which has scanned an outsider's QR code. */
function targetAndOutsider({ suffix = '', ...options }: TargetExtras = {}) {
  const clock = new Clock();
  const peer = new Outsider();
  const secret = 'c3'.repeat(32);
  const uri = `nostrpair://${peer.pubkey}?secret=${secret}&relay=wss://relay.example.com${suffix}`;
  const session = new TargetSession({ uri, commit: true, now: clock.now, ...options });
  const tell = (message: object | string) => session.receive(peer.write(session.pubkey, message));
  return {
    session,
    peer,
    clock,
    tell,
    secret,
    ...peer.derive(secret, peer.pubkey, session.pubkey),
  };
}

/** Each role in each state that it can rest in, with the message types that the NIP expects there. */
export const SITUATIONS = [
  { role: 'source', state: 'Waiting', expects: ['offer'] },
  { role: 'source', state: 'Confirming', expects: ['abort'] },
  { role: 'source', state: 'PayloadExchanged', expects: ['complete', 'abort'] },
  { role: 'target', state: 'Waiting', expects: ['abort'] },
  { role: 'target', state: 'Confirming', expects: ['sas-confirm', 'abort'] },
  { role: 'target', state: 'AwaitingConfirmation', expects: ['payload', 'abort'] },
  { role: 'target', state: 'Transferring', expects: ['payload', 'abort'] },
  { role: 'target', state: 'PayloadExchanged', expects: ['abort'] },
];

function walk<T extends { session: { state: string } }>(
  pair: T,
  state: string,
  path: (() => void)[],
) {
  for (const step of path) if (pair.session.state !== state) step();
  if (pair.session.state !== state) throw new Error(`Did not reach ${state}.`);
  return pair;
}

export function sourceIn(state: string, options?: object) {
  const pair = sourceAndOutsider(options);
  return walk(pair, state, [() => pair.tell(pair.offer), () => pair.session.approve()]);
}

export function targetIn(state: string, options?: TargetExtras) {
  const pair = targetAndOutsider(options);
  return walk(pair, state, [
    () => pair.session.offer(),
    () => pair.tell(pair.sasConfirm),
    () => pair.session.approve(),
    () => pair.tell(PAYLOAD_MESSAGE),
  ]);
}

export function reach({ role, state }: { role: string; state: string }) {
  return role === 'source' ? sourceIn(state) : targetIn(state);
}
