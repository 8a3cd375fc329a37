import type { Message } from './messages.ts';

/**
 * A source shows the QR code and sends, and a target scans it and receives. With `mode=recover`,
 * a requester is a source that receives, and a responder is a target that sends.
 */
export type Role = 'source' | 'target' | 'requester' | 'responder';

/** NIP-AB's states, and `Committing`, in which a device waits for the other one's nonce. */
export type State =
  | 'Waiting'
  | 'Committing'
  | 'Confirming'
  | 'AwaitingConfirmation'
  | 'Transferring'
  | 'PayloadExchanged'
  | 'Completed'
  | 'Aborted';

export type Trigger =
  | `receive ${Message['type'] | 'commitment'}`
  | `send ${'offer' | 'commitment' | 'payload' | 'complete'}`
  /** This device's user says that the codes match. */
  | 'approve'
  /** A denial, a wrong hash or nonce, an offer that is refused, or a secret that was not stored. */
  | 'fail'
  | 'timeout';

type Row = Readonly<Partial<Record<Trigger, State>>>;
type Table = Readonly<Partial<Record<State, Row>>>;

const ENDINGS: Row = { fail: 'Aborted', timeout: 'Aborted' };
const ENDINGS_WITH_PEER: Row = { ...ENDINGS, 'receive abort': 'Aborted' };

// A commitment is an offer that has one. No row leads back to Waiting.
const SHOWING: Table = {
  Waiting: { 'receive offer': 'Confirming', 'receive commitment': 'Committing', ...ENDINGS },
  Committing: { 'receive reveal': 'Confirming', ...ENDINGS_WITH_PEER },
  Confirming: { approve: 'Transferring', ...ENDINGS_WITH_PEER },
};

const SCANNING: Table = {
  Waiting: { 'send offer': 'Confirming', 'send commitment': 'Committing', ...ENDINGS_WITH_PEER },
  Committing: { 'receive nonce': 'Confirming', ...ENDINGS_WITH_PEER },
  // An approval that comes early is kept, and applied again in the next state.
  Confirming: {
    'receive sas-confirm': 'AwaitingConfirmation',
    approve: 'Confirming',
    ...ENDINGS_WITH_PEER,
  },
  AwaitingConfirmation: { approve: 'Transferring', ...ENDINGS_WITH_PEER },
};

const SENDING: Table = {
  // Passed through within one call.
  Transferring: { 'send payload': 'PayloadExchanged', ...ENDINGS_WITH_PEER },
  // `complete` is advisory, so its absence is not a failure.
  PayloadExchanged: { 'receive complete': 'Completed', ...ENDINGS_WITH_PEER, timeout: 'Completed' },
};

const RECEIVING: Table = {
  Transferring: { 'receive payload': 'PayloadExchanged', ...ENDINGS_WITH_PEER },
  PayloadExchanged: { 'send complete': 'Completed', ...ENDINGS_WITH_PEER },
};

/**
 * Every way in which a session changes state. A message with no entry here is dropped, and a call
 * with no entry throws. Completed and Aborted have no rows, so nothing leaves them.
 */
export const TRANSITIONS: Readonly<Record<Role, Table>> = {
  source: { ...SHOWING, ...SENDING },
  target: {
    ...SCANNING,
    // A payload that comes early is kept too.
    AwaitingConfirmation: {
      ...SCANNING.AwaitingConfirmation,
      'receive payload': 'AwaitingConfirmation',
    },
    ...RECEIVING,
  },
  requester: { ...SHOWING, ...RECEIVING },
  responder: { ...SCANNING, ...SENDING },
};
