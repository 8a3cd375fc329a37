import { formatPairingUri } from '@buzz/pairing-qr';
import { PairingUsageError } from './errors.ts';
import type { Inbound } from './inbound.ts';
import { commitmentTo } from './keyring.ts';
import { PROTOCOL_VERSION, writeMessage, type Message, type Payload } from './messages.ts';
import type { SessionOptions } from './session.ts';
import { dropping, sending, type Step } from './step.ts';
import { TransferSession } from './transfer.ts';

/** A source has a `payload` to send or, with `mode: 'recover'`, asks for one. */
export type SourceOptions = SessionOptions & {
  readonly relays: readonly string[];
} & (
    | { readonly payload: Payload; readonly mode?: undefined }
    | { readonly mode: 'recover'; readonly payload?: undefined }
  );

/** The device that shows the QR code. */
export class SourceSession extends TransferSession {
  readonly #takesCommit: boolean;
  readonly #requiresCommit: boolean;
  #uri: string;
  #commitment: string | undefined;

  /** Throws for a bad relay or payload. */
  constructor(options: SourceOptions) {
    const { relays, payload, mode, requireCommit = false } = options;
    if ((mode === 'recover') === (payload !== undefined)) {
      throw new PairingUsageError("A source takes either a payload or mode: 'recover'.");
    }
    super(payload ? 'source' : 'requester', options, payload);
    const commit = requireCommit || Boolean(options.commit);
    this.#takesCommit = commit;
    this.#requiresCommit = requireCommit;
    try {
      const secret = this.keyring.secretForUri();
      this.#uri = formatPairingUri({ sourcePubkey: this.pubkey, secret, relays, commit, mode });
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

  /** Gives `sas-confirm`, and a sender's payload. There is no other way to get either. */
  override approve(): Step {
    return this.whileLive(() => {
      this.advance('approve');
      const hash = this.keyring.proof('transcriptHash');
      const confirmation = this.seal(writeMessage({ type: 'sas-confirm', transcript_hash: hash }));
      return this.isSender ? sending(confirmation, this.sealPayload()) : sending(confirmation);
    });
  }

  protected override accept({ event, message }: Inbound): Step {
    switch (message.type) {
      case 'offer':
        return this.#acceptOffer(event.pubkey, message);
      case 'reveal':
        if (commitmentTo(event.pubkey, message.nonce) !== this.#commitment) {
          return this.abortWith('sas_mismatch');
        }
        this.keyring.agree('source', message.nonce);
        this.advance('receive reveal');
        return sending();
      case 'payload':
        return this.release(event);
      case 'complete':
        return this.acceptComplete(message.success);
      default:
        return dropping('out_of_order');
    }
  }

  protected override forget(): void {
    super.forget();
    this.#uri = '';
  }

  #acceptOffer(author: string, offer: Extract<Message, { type: 'offer' }>): Step {
    // The id comes first, so that only a device that has read the QR code can end the session.
    if (!this.keyring.matches('sessionId', offer.session_id)) return dropping('wrong_session_id');
    if (offer.version !== PROTOCOL_VERSION) {
      return this.end('fail', { result: 'aborted', reason: 'unsupported_version', by: 'self' });
    }
    this.keyring.lockTo(author);
    if (this.#takesCommit && offer.commit) {
      this.#commitment = offer.commit;
      this.advance('receive commitment');
      return sending(this.seal(writeMessage({ type: 'nonce', nonce: this.keyring.nonce() })));
    }
    if (this.#requiresCommit) {
      // Version 1 has no word for this.
      const notice = this.sealLast(writeMessage({ type: 'abort', reason: 'protocol_error' }));
      return this.end('fail', { result: 'aborted', reason: 'commit_required', by: 'self' }, notice);
    }
    this.keyring.agree('source');
    this.advance('receive offer');
    return sending();
  }
}
