import { getEventHash, getPublicKey, verifyEvent } from 'nostr-tools/pure';
import type { PairingEvent } from '../../src/index.ts';
import { commitmentOf, Outsider, PAYLOAD_MESSAGE } from '../peers.ts';

export type Name = 'source' | 'target' | 'stranger';

export interface Message {
  readonly type: string;
  readonly [field: string]: unknown;
}

/** An event, with the truth about it, which is worked out without the code under test. */
export interface Letter {
  readonly label: string;
  readonly event: PairingEvent;
  readonly from: Name;
  readonly to: Name;
  /** Absent if the event is not sound, whoever gets it and whenever. */
  readonly message?: Message;
}

function outsiderWithKey(byte: number): Outsider {
  const key = new Uint8Array(32).fill(byte);
  return Object.assign(new Outsider(), { key, pubkey: getPublicKey(key) });
}

/** The sessions are given the first two keys, so that the judge can read what they send. */
export const PARTIES = {
  source: outsiderWithKey(2),
  target: outsiderWithKey(3),
  stranger: outsiderWithKey(4),
};
export const SECRET = '05'.repeat(32);

export const NONCES = {
  source: '01'.repeat(32),
  target: '06'.repeat(32),
  stranger: '07'.repeat(32),
};

const derivations = new Map<string, ReturnType<Outsider['derive']>>();

/** What a device shares with its peer: by version 1, or with that peer's nonce. */
export function derived(role: 'source' | 'target', peer: Name, peerNonce?: string) {
  const key = [role, peer, peerNonce].join();
  if (!derivations.has(key)) {
    const inOrder = (own: string, other: string) =>
      role === 'source' ? [own, other] : [other, own];
    const [source, target] = inOrder(PARTIES[role].pubkey, PARTIES[peer].pubkey);
    const nonces = peerNonce && inOrder(NONCES[role], peerNonce).join('');
    derivations.set(key, PARTIES[role].derive(SECRET, source, target, nonces));
  }
  return derivations.get(key)!;
}

export const OFFER = derived('source', 'target').offer;
export const committedOffer = (from: Name) => ({
  ...OFFER,
  commit: commitmentOf(PARTIES[from].pubkey, NONCES[from]),
});
const COMPLETE = { type: 'complete', success: true };
const ABORT = { type: 'abort', reason: 'user_denied' };
const WRONG_HEX = '99'.repeat(32);

const opened = new Map<string, Letter>();

/** Reads what a session sent. */
export function letterOf(event: PairingEvent, from: Name): Letter {
  if (!opened.has(event.sig)) {
    const names = Object.keys(PARTIES) as Name[];
    const to = names.find((name) => PARTIES[name].pubkey === event.tags[0]?.[1]) ?? from;
    const isSound = to !== from && event.kind === 24134 && verifyEvent({ ...event });
    const message = isSound ? PARTIES[to].read([event])[0] : undefined;
    const label = `the ${from}'s ${message?.type ?? 'blank'}`;
    opened.set(event.sig, { label, event, from, to, message });
  }
  return opened.get(event.sig)!;
}

/** What the stranger, who has the session secret, can say under its own key. */
function fromStranger(to: 'source' | 'target'): Letter[] {
  const { sasConfirm } = derived(to, 'stranger');
  const messages = {
    'an offer': OFFER,
    'an offer of version 2': { ...OFFER, version: 2 },
    'an offer with no version': { ...OFFER, version: undefined },
    'an offer for another session': { ...OFFER, session_id: WRONG_HEX },
    'an offer of version 2 for another session': { ...OFFER, version: 2, session_id: WRONG_HEX },
    'an offer with a commitment': committedOffer('stranger'),
    "an offer with the target's commitment": committedOffer('target'),
    'a nonce': { type: 'nonce', nonce: NONCES.stranger },
    'another nonce': { type: 'nonce', nonce: WRONG_HEX },
    'a reveal': { type: 'reveal', nonce: NONCES.stranger },
    "a reveal of the target's nonce": { type: 'reveal', nonce: NONCES.target },
    'a sas-confirm': sasConfirm,
    'a sas-confirm after nonces': derived(to, 'stranger', NONCES.stranger).sasConfirm,
    'a wrong sas-confirm': { ...sasConfirm, transcript_hash: WRONG_HEX },
    'a payload': PAYLOAD_MESSAGE,
    'another payload': { ...PAYLOAD_MESSAGE, payload: 'nsec1-another-secret' },
    'an empty payload': { type: 'payload' },
    'a complete': COMPLETE,
    'a failed complete': { ...COMPLETE, success: false },
    'an abort': ABORT,
    'an abort for a timeout': { ...ABORT, reason: 'timeout' },
    'an abort with a new reason': { ...ABORT, reason: 'bored' },
    'a new type of message': { type: 'hello' },
  };
  return Object.entries(messages).map(([label, message]) => {
    const event = PARTIES.stranger.write(PARTIES[to].pubkey, message);
    return { label: `${label} by the stranger`, event, from: 'stranger', to, message };
  });
}

/** Each has one flaw, so that no check can hide the loss of another. */
function flawed(from: Name, to: Name, message: Message): Letter[] {
  const [author, recipient] = [PARTIES[from], PARTIES[to].pubkey];
  const sound = author.write(recipient, message);
  const altered = { ...sound, created_at: sound.created_at + 1 };
  const thief = from === 'stranger' ? PARTIES.source : PARTIES.stranger;
  const events = {
    'with a wrong id': altered,
    'with a wrong signature': { ...altered, id: getEventHash(altered) },
    'with no tags': { ...sound, tags: undefined as never },
    'of another kind': author.write(recipient, message, { kind: 1 }),
    'addressed to another key': author.write(recipient, message, { tags: [['p', WRONG_HEX]] }),
    'encrypted to another key': author.write(thief.pubkey, message, { tags: sound.tags }),
    'signed again by a third party': thief.sign({ ...sound }),
  };
  return Object.entries(events).map(([flaw, event]) => {
    return { label: `the ${from}'s ${message.type} ${flaw}`, event, from, to };
  });
}

function hostileLetters(to: 'source' | 'target', peer: Name): Letter[] {
  const { sasConfirm } = derived(to, peer);
  const nonce = { type: to === 'source' ? 'reveal' : 'nonce', nonce: NONCES[peer] };
  const awaited = [to === 'source' ? OFFER : sasConfirm, nonce, PAYLOAD_MESSAGE, COMPLETE];
  return [...fromStranger(to), ...[...awaited, ABORT].flatMap((sent) => flawed(peer, to, sent))];
}

/** What a device may be handed at any time, beside all that the devices have really sent. */
export const HOSTILE_LETTERS: Record<string, Partial<Record<Name, Letter[]>>> = {
  source: { target: hostileLetters('source', 'target') },
  target: {
    source: hostileLetters('target', 'source'),
    stranger: hostileLetters('target', 'stranger'),
  },
};
