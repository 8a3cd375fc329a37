import type { Ending } from '../../src/index.ts';
import { commitmentOf, PAYLOAD_MESSAGE } from '../peers.ts';
import {
  committedOffer,
  derived,
  NONCES,
  OFFER,
  PARTIES,
  type Letter,
  type Message,
  type Name,
} from './letters.ts';

// What the NIP and docs/pairing-commitment.md ask of a device, worked out from its history and
// never from the session's state.

export type Move =
  | { readonly call: 'offer' | 'approve' | 'deny' | 'abort' | 'tick' | 'rehearse' | 'authenticate' }
  | { readonly call: 'complete'; readonly isStored: boolean }
  | { readonly call: 'receive' | 'redate'; readonly letter: Letter };

export interface History {
  readonly role: 'source' | 'target';
  readonly isSender: boolean;
  /** Whether the URI has `commit=1`, and whether the device insists on it. */
  readonly commit?: 'asked' | 'required';
  readonly seconds: number;
  readonly deadline: number;
  readonly peer?: Name;
  /** Valid events, and what the device has sent and released. */
  readonly taken: readonly Letter[];
  readonly sent: readonly Letter[];
  readonly releases: number;
  readonly isApproved: boolean;
  readonly hasEnded: boolean;
}

export const SESSION_SECS = 120;

const find = (letters: readonly Letter[], type: string) =>
  letters.findLast(({ message }) => message?.type === type)?.message;

export const isLive = (past: History) => !past.hasEnded && past.seconds < past.deadline;

const hasMetPeer = ({ sent, taken, peer }: History) =>
  peer !== undefined && find([...sent, ...taken], 'offer') !== undefined;

export const isCommitted = ({ role, commit, taken }: History) =>
  commit !== undefined && (role === 'target' || find(taken, 'offer')?.commit !== undefined);

export const peerNonce = ({ role, taken }: History) =>
  find(taken, role === 'source' ? 'reveal' : 'nonce')?.nonce as string | undefined;

/** The code and the transcript hash, once the device may know them. */
export function agreed(past: History) {
  const nonce = peerNonce(past);
  return past.peer && (nonce || !isCommitted(past))
    ? derived(past.role, past.peer, nonce)
    : undefined;
}

const isRightHash = (past: History, message?: Message) =>
  message !== undefined && message.transcript_hash === agreed(past)?.sasConfirm.transcript_hash;

const isVerified = (past: History) => isRightHash(past, find(past.taken, 'sas-confirm'));

/** The user has approved, and a target has the right transcript hash as well. */
export const mayTransfer = (past: History) =>
  past.isApproved && (past.role === 'source' || isVerified(past));

/** The NIP's event validation, with its table of the type that each state expects. */
export function isValid(past: History, letter: Letter): boolean {
  const { role, peer, taken, isSender } = past;
  const { message, from, to } = letter;
  if (!message || to !== role || (peer && from !== peer) || taken.includes(letter)) return false;
  const awaitsNonce = hasMetPeer(past) && !agreed(past);
  switch (message.type) {
    case 'offer':
      return !peer && message.session_id === OFFER.session_id;
    case 'nonce':
      return role === 'target' && awaitsNonce;
    case 'reveal':
      return role === 'source' && awaitsNonce;
    case 'sas-confirm':
      return role === 'target' && hasMetPeer(past) && !awaitsNonce && !isVerified(past);
    case 'payload':
      if (isSender || past.releases > 0) return false;
      return mayTransfer(past) ? 'payload' in message : isVerified(past) && !find(taken, 'payload');
    case 'complete':
      return isSender && mayTransfer(past);
    default:
      return message.type === 'abort' && peer !== undefined;
  }
}

export function isCallersMistake(past: History, move: Move): boolean {
  if (!isLive(past)) return false;
  if (move.call === 'offer') return hasMetPeer(past);
  if (move.call === 'approve') return past.isApproved || !hasMetPeer(past) || !agreed(past);
  if (move.call === 'complete') return past.releases === 0;
  if (move.call === 'rehearse') return !past.isSender;
  return move.call === 'redate' && !past.sent.includes(move.letter);
}

const sendsPayload = (past: History, next: History) =>
  past.isSender && !mayTransfer(past) && mayTransfer(next);

/** Adds the move itself. What the session did about it is the caller's to add. */
export function withMove(past: History, move: Move): History {
  if (!isLive(past) || isCallersMistake(past, move)) return past;
  let next = past;
  if (move.call === 'approve') next = { ...past, isApproved: true };
  if (move.call === 'receive' && isValid(past, move.letter)) {
    next = { ...past, peer: move.letter.from, taken: [...past.taken, move.letter] };
  }
  return sendsPayload(past, next) ? { ...next, deadline: past.seconds + SESSION_SECS } : next;
}

/** The payload that a receiver must have released by now, if any. */
export function duePayload(past: History) {
  const message = past.isApproved ? find(past.taken, 'payload') : undefined;
  return message?.payload ? { type: message.payload_type, value: message.payload } : undefined;
}

interface Due {
  readonly ending?: Ending;
  readonly messages: readonly object[];
}

type Reason = Extract<Ending, { result: 'aborted' }>['reason'];

const aborted = (reason: Reason, by: 'self' | 'peer', ...messages: object[]): Due => ({
  ending: { result: 'aborted', reason, by },
  messages,
});

const givingUp = (past: History, reason: Reason) =>
  aborted(reason, 'self', ...(hasMetPeer(past) ? [{ type: 'abort', reason }] : []));

function dueOnReceipt(past: History, message: Message): Due {
  const KNOWN_REASONS = ['sas_mismatch', 'user_denied', 'timeout'] as const;
  if (message.type === 'abort') {
    const reason = KNOWN_REASONS.find((known) => known === message.reason);
    return aborted(reason ?? 'protocol_error', 'peer');
  }
  if (message.type === 'offer' && message.version !== 1) {
    return aborted('unsupported_version', 'self');
  }
  if (message.type === 'offer' && past.commit && message.commit) {
    return { messages: [{ type: 'nonce', nonce: NONCES.source }] };
  }
  if (message.type === 'offer' && past.commit === 'required') {
    return aborted('commit_required', 'self', { type: 'abort', reason: 'protocol_error' });
  }
  if (message.type === 'nonce') return { messages: [{ type: 'reveal', nonce: NONCES.target }] };
  const opened =
    message.type === 'reveal' && commitmentOf(PARTIES[past.peer!].pubkey, message.nonce as string);
  if (opened && opened !== find(past.taken, 'offer')?.commit) return givingUp(past, 'sas_mismatch');
  if (message.type === 'sas-confirm' && !isRightHash(past, message)) {
    return givingUp(past, 'sas_mismatch');
  }
  if (message.type !== 'complete') return { messages: [] };
  return message.success
    ? { ending: { result: 'completed' }, messages: [] }
    : aborted('not_stored', 'peer');
}

/** How a session that has not ended must answer a move that is no mistake. */
export function dueOn(past: History, move: Move): Due {
  if (move.call === 'authenticate') return { messages: [] };
  if (!isLive(past)) {
    return past.isSender && mayTransfer(past)
      ? { ending: { result: 'unconfirmed' }, messages: [] }
      : givingUp(past, 'timeout');
  }
  const payload = sendsPayload(past, withMove(past, move)) ? [PAYLOAD_MESSAGE] : [];
  switch (move.call) {
    case 'receive':
      return isValid(past, move.letter) && payload.length === 0
        ? dueOnReceipt(past, move.letter.message!)
        : { messages: payload };
    case 'redate':
      return { messages: move.letter.message ? [move.letter.message] : [] };
    case 'offer':
      return { messages: [past.commit ? committedOffer('target') : OFFER] };
    case 'approve':
      return {
        messages: past.role === 'source' ? [agreed(past)!.sasConfirm, ...payload] : payload,
      };
    case 'deny':
      return givingUp(past, 'user_denied');
    case 'abort':
      return givingUp(past, 'protocol_error');
    case 'complete': {
      const report = { type: 'complete', success: move.isStored };
      return move.isStored
        ? { ending: { result: 'completed' }, messages: [report] }
        : aborted('not_stored', 'self', report);
    }
    default:
      return { messages: [] };
  }
}
