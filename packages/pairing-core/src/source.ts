import { formatPairingUri } from '@buzz/pairing-qr';
import { blankContent, encryptedLength } from './cipher.ts';
import { PairingUsageError } from './errors.ts';
import type { Inbound } from './inbound.ts';
import { PROTOCOL_VERSION, writeMessage, writePayload, type Payload } from './messages.ts';
import { Session, type SessionOptions } from './session.ts';
import { dropping, sending, type Step } from './step.ts';

const COMPLETE_WAIT_MS = 30_000;

// The JSON of an event, less its content.
const EVENT_OVERHEAD_BYTES = 418;

export interface SourceOptions extends SessionOptions {
  readonly relays: readonly string[];
  readonly payload: Payload;
}

/** The device that has the secret and shows the QR code. */
export class SourceSession extends Session {
  /** The size of the payload's event as JSON, to hold against a relay's limit before starting. */
  readonly payloadEventBytes: number;
  #uri: string;
  #payloadMessage: string;

  /** Throws now for a bad relay or payload, and not after the user has compared codes. */
  constructor(options: SourceOptions) {
    super('source', options);
    try {
      const secret = this.keyring.secretForUri();
      this.#uri = formatPairingUri({ sourcePubkey: this.pubkey, secret, relays: options.relays });
      this.#payloadMessage = writePayload(options.payload);
      this.payloadEventBytes = EVENT_OVERHEAD_BYTES + encryptedLength(this.#payloadMessage);
    } catch (error) {
      this.keyring.wipe();
      throw error;
    }
  }

  /** It holds the session secret, so it is a method: no inspector calls it by accident. */
  uri(): string {
    if (this.ending) throw new PairingUsageError('The session has ended, and its URI with it.');
    return this.#uri;
  }

  /**
   * Gives a blank event from this device to itself, as large as the payload's and dated like it. A
   * relay that refuses it would refuse the payload, but only after the codes were compared.
   */
  rehearse(): Step {
    return this.whileLive(() =>
      sending(this.addressToSelf(blankContent(this.payloadEventBytes - EVENT_OVERHEAD_BYTES))),
    );
  }

  /** Gives `sas-confirm` and the payload. There is no other way to get either. */
  override approve(): Step {
    return this.whileLive(() => {
      this.advance('approve');
      const hash = this.keyring.proof('transcriptHash');
      const confirmation = this.seal(writeMessage({ type: 'sas-confirm', transcript_hash: hash }));
      const payload = this.seal(this.#payloadMessage);
      this.advance('send payload');
      this.waitAtMost(COMPLETE_WAIT_MS);
      return sending(confirmation, payload);
    });
  }

  protected override accept({ event, message }: Inbound): Step {
    switch (message.type) {
      case 'offer':
        // The id comes first, so that only a device that has read the QR code can end the session.
        if (!this.keyring.matches('sessionId', message.session_id)) {
          return dropping('wrong_session_id');
        }
        if (message.version !== PROTOCOL_VERSION) {
          return this.end('fail', { result: 'aborted', reason: 'unsupported_version', by: 'self' });
        }
        this.keyring.lockTo(event.pubkey, 'source');
        this.advance('receive offer');
        return sending();
      case 'complete':
        return message.success
          ? this.end('receive complete', { result: 'completed' })
          : this.end('fail', { result: 'aborted', reason: 'not_stored', by: 'peer' });
      default:
        return dropping('out_of_order');
    }
  }

  protected override timeOut(): Step {
    // No abort here: the target's user may still be deciding, and it would take the payload away.
    return this.state === 'PayloadExchanged'
      ? this.end('timeout', { result: 'unconfirmed' })
      : super.timeOut();
  }

  protected override forget(): void {
    this.#payloadMessage = '';
    this.#uri = '';
  }
}
