import type { Ending } from '../../src/index.ts';
import { PAYLOAD_MESSAGE } from '../peers.ts';
import { DERIVED, type Letter, type Message, type Name } from './letters.ts';

// What the NIP asks of a device, worked out from its history and never from the session's state.

export type Move =
  | { readonly call: 'offer' | 'approve' | 'deny' | 'abort' | 'tick' | 'rehearse' | 'authenticate' }
  | { readonly call: 'complete'; readonly isStored: boolean }
  | { readonly call: 'receive' | 'redate'; readonly letter: Letter };

export interface History {
  readonly role: 'source' | 'target';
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
const COMPLETE_WAIT_SECS = 30;

const find = (letters: readonly Letter[], type: string) =>
  letters.findLast(({ message }) => message?.type === type)?.message;

export const isLive = (past: History) => !past.hasEnded && past.seconds < past.deadline;

const hasMetPeer = ({ sent, taken, peer }: History) =>
  peer !== undefined && find([...sent, ...taken], 'offer') !== undefined;

const isRightHash = ({ role, peer }: History, message?: Message) =>
  message?.transcript_hash === DERIVED[role][peer!]!.sasConfirm.transcript_hash;

export const isVerified = (past: History) => isRightHash(past, find(past.taken, 'sas-confirm'));

/** The NIP's event validation, with its table of the type that each state expects. */
export function isValid(past: History, letter: Letter): boolean {
  const { role, peer, taken } = past;
  const { message, from, to } = letter;
  if (!message || to !== role || (peer && from !== peer) || taken.includes(letter)) return false;
  switch (`${role} ${message.type}`) {
    case 'source offer':
      return !peer && message.session_id === DERIVED.source.target!.offer.session_id;
    case 'source complete':
      return past.isApproved;
    case 'target sas-confirm':
      return hasMetPeer(past) && !isVerified(past);
    case 'target payload':
      if (!isVerified(past) || past.releases > 0) return false;
      return past.isApproved ? 'payload' in message : !find(taken, 'payload');
    default:
      return message.type === 'abort' && peer !== undefined;
  }
}

export function isCallersMistake(past: History, move: Move): boolean {
  if (!isLive(past)) return false;
  if (move.call === 'offer') return hasMetPeer(past);
  if (move.call === 'approve') return past.isApproved || !hasMetPeer(past);
  if (move.call === 'complete') return past.releases === 0;
  return move.call === 'redate' && !past.sent.includes(move.letter);
}

/** Adds the move itself. What the session did about it is the caller's to add. */
export function withMove(past: History, move: Move): History {
  if (!isLive(past) || isCallersMistake(past, move)) return past;
  if (move.call === 'approve') {
    const wait = past.role === 'source' ? COMPLETE_WAIT_SECS : Infinity;
    return { ...past, isApproved: true, deadline: Math.min(past.deadline, past.seconds + wait) };
  }
  if (move.call !== 'receive' || !isValid(past, move.letter)) return past;
  return { ...past, peer: move.letter.from, taken: [...past.taken, move.letter] };
}

/** The payload that a target must have released by now, if any. */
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
  const derived = past.peer && DERIVED[past.role][past.peer];
  const isSource = past.role === 'source';
  if (move.call === 'authenticate') return { messages: [] };
  if (!isLive(past)) {
    return isSource && past.isApproved
      ? { ending: { result: 'unconfirmed' }, messages: [] }
      : givingUp(past, 'timeout');
  }
  switch (move.call) {
    case 'receive':
      return isValid(past, move.letter)
        ? dueOnReceipt(past, move.letter.message!)
        : { messages: [] };
    case 'redate':
      return { messages: move.letter.message ? [move.letter.message] : [] };
    case 'offer':
      return { messages: [derived!.offer] };
    case 'approve':
      return { messages: isSource ? [derived!.sasConfirm, PAYLOAD_MESSAGE] : [] };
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
