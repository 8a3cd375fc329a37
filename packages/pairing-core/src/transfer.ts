import { blankContent, encryptedLength } from './cipher.ts';
import { PairingUsageError } from './errors.ts';
import type { PairingEvent } from './event.ts';
import { readPayload, writeMessage, writePayload, type Payload } from './messages.ts';
import { Session, type SessionOptions } from './session.ts';
import { dropping, sending, type Step } from './step.ts';
import type { Role } from './transitions.ts';

// The JSON of an event, less its content.
const EVENT_OVERHEAD_BYTES = 418;

/** The second half of a session, in which the payload moves. Either side may be the sender. */
export abstract class TransferSession extends Session {
  /** The size of the payload's event as JSON, to hold against a relay's limit. 0 on a receiver. */
  readonly payloadEventBytes: number;
  protected readonly isSender: boolean;
  #payloadMessage: string;

  /** A sender's bad payload throws now, and not after the user has compared codes. */
  protected constructor(role: Role, options: SessionOptions, payload?: Payload, secret?: string) {
    const message = payload ? writePayload(payload) : '';
    const eventBytes = payload ? EVENT_OVERHEAD_BYTES + encryptedLength(message) : 0;
    super(role, options, secret);
    this.isSender = payload !== undefined;
    this.#payloadMessage = message;
    this.payloadEventBytes = eventBytes;
  }

  /**
   * Gives a blank event from a sender to itself, as large as the payload's and dated like it. A
   * relay that refuses it would refuse the payload, but only after the codes were compared.
   */
  rehearse(): Step {
    return this.whileLive(() => {
      if (!this.isSender) throw new PairingUsageError('Only a sender has a payload to rehearse.');
      const blank = blankContent(this.payloadEventBytes - EVENT_OVERHEAD_BYTES);
      return sending(this.addressToSelf(blank));
    });
  }

  /** Tells the sender whether the released payload was stored, and ends the session. */
  complete(isStored: boolean): Step {
    return this.whileLive(() => {
      if (this.isSender || this.state !== 'PayloadExchanged') {
        throw new PairingUsageError('Only a receiver that has the payload can complete.');
      }
      const report = this.sealLast(writeMessage({ type: 'complete', success: isStored }));
      return isStored
        ? this.end('send complete', { result: 'completed' }, report)
        : this.end('fail', { result: 'aborted', reason: 'not_stored', by: 'self' }, report);
    });
  }

  /** Only in Transferring, which takes the approval and, on a target, the transcript hash. */
  protected sealPayload(): PairingEvent {
    this.advance('send payload');
    // The other user may still be reading, for as long as a session lasts.
    this.restartClock();
    return this.seal(this.#payloadMessage);
  }

  /** Only in Transferring, too. */
  protected release(event: PairingEvent): Step {
    const payload = readPayload(this.keyring.open(event) ?? '');
    if (!payload) return dropping('malformed_message');
    this.advance('receive payload');
    return { send: [], payload };
  }

  protected acceptComplete(isStored: boolean): Step {
    return isStored
      ? this.end('receive complete', { result: 'completed' })
      : this.end('fail', { result: 'aborted', reason: 'not_stored', by: 'peer' });
  }

  protected override timeOut(): Step {
    // No abort here: it would take the payload from a user who is about to accept it.
    return this.isSender && this.state === 'PayloadExchanged'
      ? this.end('timeout', { result: 'unconfirmed' })
      : super.timeOut();
  }

  protected override forget(): void {
    this.#payloadMessage = '';
  }
}
