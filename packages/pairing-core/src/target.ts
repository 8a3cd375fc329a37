import { PairingUriError, parsePairingUri } from '@buzz/pairing-qr';
import { hexToBytes } from '@noble/hashes/utils.js';
import { isPubkey } from './derive.ts';
import { PairingUsageError } from './errors.ts';
import type { PairingEvent } from './event.ts';
import type { Inbound } from './inbound.ts';
import { PROTOCOL_VERSION, readPayload, writeMessage } from './messages.ts';
import { Session, type SessionOptions } from './session.ts';
import { dropping, sending, type Step } from './step.ts';

export interface TargetOptions extends SessionOptions {
  /** As scanned or pasted. */
  readonly uri: string;
}

/** The device that scans the QR code and receives the secret. */
export class TargetSession extends Session {
  readonly relays: readonly string[];
  #isApproved = false;
  /** A payload that came before the approval, still encrypted. */
  #heldPayload: PairingEvent | undefined;

  /** Throws `PairingUriError`. */
  constructor(options: TargetOptions) {
    const { sourcePubkey, secret, relays } = parsePairingUri(options.uri);
    if (!isPubkey(hexToBytes(sourcePubkey))) {
      throw new PairingUriError('bad_pubkey', 'The public key in the pairing URI is not valid.');
    }
    super('target', options, secret);
    this.relays = relays;
    this.keyring.lockTo(sourcePubkey, 'target');
  }

  /** Gives the one offer of this session. To try again or elsewhere, publish that same event. */
  offer(): Step {
    return this.whileLive(() => {
      this.advance('send offer');
      const id = this.keyring.proof('sessionId');
      return sending(
        this.seal(writeMessage({ type: 'offer', version: PROTOCOL_VERSION, session_id: id })),
      );
    });
  }

  /** May come at any time after the offer. It releases a payload that was waiting for it. */
  override approve(): Step {
    return this.whileLive(() => {
      if (this.#isApproved) throw new PairingUsageError('The user has already approved.');
      this.advance('approve');
      this.#isApproved = true;
      const held = this.#heldPayload;
      this.forget();
      return held ? this.#release(held) : sending();
    });
  }

  /** Tells the source whether the released payload was stored, and ends the session. */
  complete(isStored: boolean): Step {
    return this.whileLive(() => {
      if (this.state !== 'PayloadExchanged') {
        throw new PairingUsageError('A target cannot complete before it has the payload.');
      }
      const report = this.sealLast(writeMessage({ type: 'complete', success: isStored }));
      return isStored
        ? this.end('send complete', { result: 'completed' }, report)
        : this.end('fail', { result: 'aborted', reason: 'not_stored', by: 'self' }, report);
    });
  }

  protected override accept({ event, message }: Inbound): Step {
    switch (message.type) {
      case 'sas-confirm':
        if (!this.keyring.matches('transcriptHash', message.transcript_hash)) {
          return this.abortWith('sas_mismatch');
        }
        this.advance('receive sas-confirm');
        if (this.#isApproved) this.advance('approve');
        return sending();
      case 'payload':
        return this.state === 'Transferring' ? this.#release(event) : this.#hold(event);
      default:
        return dropping('out_of_order');
    }
  }

  protected override forget(): void {
    this.#heldPayload = undefined;
  }

  #hold(event: PairingEvent): Step {
    if (this.#heldPayload) return dropping('out_of_order');
    this.advance('receive payload');
    this.#heldPayload = event;
    return sending();
  }

  /** Reached only in Transferring, which takes both the transcript hash and the approval. */
  #release(event: PairingEvent): Step {
    const payload = readPayload(this.keyring.open(event) ?? '');
    if (!payload) return dropping('malformed_message');
    this.advance('receive payload');
    return { send: [], payload };
  }
}
