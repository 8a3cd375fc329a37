import { isDeepStrictEqual } from 'node:util';
import type { Session, Step } from '../../src/index.ts';
import { PAYLOAD } from '../peers.ts';
import type { Heap } from './heap.ts';
import { SECRET, type Letter } from './letters.ts';
import {
  agreed,
  dueOn,
  duePayload,
  isCallersMistake,
  isCommitted,
  isLive,
  isValid,
  mayTransfer,
  peerNonce,
  type History,
  type Move,
} from './rules.ts';

/** One move on one device, and all that came of it. */
export interface Turn {
  readonly move: Move;
  readonly before: History;
  readonly after: History;
  readonly step: Step;
  readonly sent: readonly Letter[];
  readonly error?: Error;
  readonly session: Session;
  readonly heap: Heap;
  readonly isUnchanged: boolean;
  /** Those that the session held before the move, and those that it derived during it. */
  readonly keys: readonly Uint8Array[];
}

const hasNoEffect = ({ isUnchanged, sent, step }: Turn) =>
  isUnchanged && sent.length === 0 && !step.payload;

const count = (letters: readonly Letter[], type?: string) =>
  letters.filter(({ message }) => message?.type === type).length;

const mentions = (heap: Heap, text: string) => heap.strings.some((held) => held.includes(text));

/** They hold for every turn. The first that fails is the one reported. */
export const INVARIANTS = {
  'no payload is sent without the approval, and the transcript hash on a target': ({
    sent,
    after,
  }) => mayTransfer(after) || count(sent, 'payload') + count(sent, 'sas-confirm') === 0,

  'a device that expects to receive never sends a payload': ({ sent, after }) =>
    after.isSender || count(sent, 'payload') === 0,

  "with a commitment, there are no digits before the peer's nonce": ({ session, after }) =>
    !isCommitted(after) || peerNonce(after) !== undefined || session.code === undefined,

  'no payload is released without the approval, and the transcript hash on a target': (turn) =>
    !turn.step.payload || mayTransfer(turn.after),

  'at most one of each message is sent, and one payload released': (turn) =>
    turn.after.releases <= 1 &&
    turn.sent.every(({ message, event }) =>
      turn.move.call === 'redate' && !turn.after.hasEnded
        ? event.content === turn.move.letter.event.content
        : !message || count([...turn.before.sent, ...turn.sent], message.type) === 1,
    ),

  'an invalid event gets no reply and changes nothing': (turn) =>
    turn.move.call !== 'receive' ||
    !isLive(turn.before) ||
    isValid(turn.before, turn.move.letter) ||
    (hasNoEffect(turn) && turn.step.dropped !== undefined),

  'endings are final': (turn) => !turn.before.hasEnded || (hasNoEffect(turn) && !turn.error),

  'keys are wiped when they are let go, and all at the end': ({ keys, heap, after }) =>
    (after.hasEnded ? [...keys, ...heap.arrays] : keys).every(
      (key) =>
        key.every((byte) => byte === 0) ||
        (!after.hasEnded && heap.arrays.some(({ buffer }) => buffer === key.buffer)),
    ),

  'a receiver never keeps the payload in the clear': ({ heap, after }) =>
    after.isSender || !mentions(heap, 'nsec1'),

  'an ended session keeps no payload, ciphertext or URI': ({ heap, after, isUnchanged }) =>
    isUnchanged ||
    !after.hasEnded ||
    [
      PAYLOAD.value,
      SECRET,
      ...[...after.taken, ...after.sent].map(({ event }) => event.content),
    ].every((text) => !mentions(heap, text)),

  "only the caller's mistakes throw, and they change nothing": (turn) =>
    isCallersMistake(turn.before, turn.move)
      ? turn.error?.name === 'PairingUsageError' && hasNoEffect(turn)
      : !turn.error,

  'a session says and ends as it must, on a timeout, an abort or another version too': (turn) => {
    if (turn.before.hasEnded || turn.error) return true;
    const { ending, messages } = dueOn(turn.before, turn.move);
    const said = turn.sent.flatMap(({ message }) => message ?? []);
    return isDeepStrictEqual(turn.session.ending, ending) && isDeepStrictEqual(said, messages);
  },

  'a valid event is taken, and a payload released as soon as it may be': (turn) => {
    const { before, after, step } = turn;
    if (after.taken !== before.taken && step.dropped) return false;
    return isDeepStrictEqual(step.payload, before.releases ? undefined : duePayload(after));
  },

  'messages go only to the peer, and the code is the one shared with it': (turn) => {
    const { peer, hasEnded } = turn.after;
    const code = hasEnded ? undefined : agreed(turn.after)?.code;
    return (
      turn.session.code === code && turn.sent.every(({ message, to }) => !message || to === peer)
    );
  },

  // The state alone would drop it too, so only the reason shows that ids are tracked.
  'a repeated event is known by its id': ({ move, before, step }) =>
    move.call !== 'receive' ||
    !isLive(before) ||
    before.taken.includes(move.letter) === (step.dropped === 'duplicate'),
} satisfies Record<string, (turn: Turn) => boolean>;

export interface Standing {
  readonly history: History;
  readonly session: Session;
}

/** They hold in every state of the two devices together. */
export const JOINT_INVARIANTS = {
  'a receiver gets a payload from a sender only if that approved this very receiver': (
    sender,
    receiver,
  ) =>
    receiver.history.releases === 0 ||
    receiver.history.peer === 'stranger' ||
    (sender.history.isApproved && sender.history.peer === receiver.history.role),

  'a sender reports success only if its receiver has stored the payload': (sender, receiver) =>
    sender.session.ending?.result !== 'completed' ||
    sender.history.peer === 'stranger' ||
    (receiver.history.releases === 1 && receiver.session.ending?.result === 'completed'),
} satisfies Record<string, (sender: Standing, receiver: Standing) => boolean>;

export type Invariant = keyof typeof INVARIANTS | keyof typeof JOINT_INVARIANTS;

export function firstBroken<Facts extends unknown[]>(
  invariants: Record<string, (...facts: Facts) => boolean>,
  facts: Facts,
  only?: Invariant,
): string | undefined {
  return Object.keys(invariants).find(
    (name) => (only ?? name) === name && !invariants[name](...facts),
  );
}
