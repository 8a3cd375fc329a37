import type { Message } from './messages.ts';

export type Role = 'source' | 'target';

export type State =
  | 'Waiting'
  | 'Confirming'
  | 'AwaitingConfirmation'
  | 'Transferring'
  | 'PayloadExchanged'
  | 'Completed'
  | 'Aborted';

export type Trigger =
  | `receive ${Message['type']}`
  | `send ${'offer' | 'payload' | 'complete'}`
  /** This device's user says that the codes match. */
  | 'approve'
  /** A denial, a wrong transcript hash, an unknown version, or a secret that was not stored. */
  | 'fail'
  | 'timeout';

type Table = Readonly<Partial<Record<State, Readonly<Partial<Record<Trigger, State>>>>>>;

const ENDINGS = { fail: 'Aborted', timeout: 'Aborted' } as const;
const ENDINGS_WITH_PEER = { ...ENDINGS, 'receive abort': 'Aborted' } as const;

/**
 * Every way in which a session changes state. A message with no entry here is dropped, and a call
 * with no entry throws. Completed and Aborted have no rows, so nothing leaves them.
 */
export const TRANSITIONS: Readonly<Record<Role, Table>> = {
  source: {
    Waiting: { 'receive offer': 'Confirming', ...ENDINGS },
    Confirming: { approve: 'Transferring', ...ENDINGS_WITH_PEER },
    // Passed through within `approve()`, between `sas-confirm` and the payload.
    Transferring: { 'send payload': 'PayloadExchanged', ...ENDINGS_WITH_PEER },
    PayloadExchanged: {
      'receive complete': 'Completed',
      ...ENDINGS_WITH_PEER,
      // `complete` is advisory, so its absence is not a failure.
      timeout: 'Completed',
    },
  },
  target: {
    Waiting: { 'send offer': 'Confirming', ...ENDINGS_WITH_PEER },
    // The two loops are for what comes early. It is kept, and applied again in the next state.
    Confirming: {
      'receive sas-confirm': 'AwaitingConfirmation',
      approve: 'Confirming',
      ...ENDINGS_WITH_PEER,
    },
    AwaitingConfirmation: {
      approve: 'Transferring',
      'receive payload': 'AwaitingConfirmation',
      ...ENDINGS_WITH_PEER,
    },
    Transferring: { 'receive payload': 'PayloadExchanged', ...ENDINGS_WITH_PEER },
    PayloadExchanged: { 'send complete': 'Completed', ...ENDINGS_WITH_PEER },
  },
};
