import { PairingUriError, parsePairingUri, type PairingUri } from '@buzz/pairing-qr';
import { hexToBytes } from '@noble/hashes/utils.js';
import { isPubkey } from './derive.ts';
import { PairingUsageError } from './errors.ts';
import type { PairingEvent } from './event.ts';
import type { Inbound } from './inbound.ts';
import { commitmentTo } from './keyring.ts';
import { PROTOCOL_VERSION, writeMessage, type Payload } from './messages.ts';
import type { SessionOptions } from './session.ts';
import { dropping, sending, type Step } from './step.ts';
import { TransferSession } from './transfer.ts';

/** The caller decides the direction, and a URI for the other direction is refused. */
export interface TargetOptions extends SessionOptions {
  /** As scanned or pasted. */
  readonly uri: string;
  /** What to send to a source that asks with `mode=recover`. Without it, this device receives. */
  readonly payload?: Payload;
}

/** The device that scans the QR code. */
export class TargetSession extends TransferSession {
  readonly relays: readonly string[];
  readonly #commits: boolean;
  #isApproved = false;
  /** A payload that came before the approval, still encrypted. */
  #heldPayload: PairingEvent | undefined;

  /** Throws `PairingUriError`. */
  constructor(options: TargetOptions) {
    const { sourcePubkey, secret, relays, commit: isAsked } = readUri(options);
    const commit = Boolean(isAsked && (options.commit || options.requireCommit));
    super(options.payload ? 'responder' : 'target', options, options.payload, secret);
    this.relays = relays;
    this.#commits = commit;
    this.keyring.lockTo(sourcePubkey);
    // Otherwise version 1's digits never exist here, so a downgraded offer has nothing to match.
    if (!commit) this.keyring.agree('target');
  }

  /** Gives the one offer of this session. To try again or elsewhere, publish that same event. */
  offer(): Step {
    return this.whileLive(() => {
      this.advance(this.#commits ? 'send commitment' : 'send offer');
      const offer = writeMessage({
        type: 'offer',
        version: PROTOCOL_VERSION,
        session_id: this.keyring.proof('sessionId'),
        commit: this.#commits ? commitmentTo(this.pubkey, this.keyring.nonce()) : undefined,
      });
      return sending(this.seal(offer));
    });
  }

  /** May come at any time after the offer once there is a `code`, also before `sas-confirm`. */
  override approve(): Step {
    return this.whileLive(() => {
      if (this.#isApproved) throw new PairingUsageError('The user has already approved.');
      this.advance('approve');
      this.#isApproved = true;
      return this.#transferIfAllowed();
    });
  }

  protected override accept({ event, message }: Inbound): Step {
    switch (message.type) {
      case 'nonce':
        this.keyring.agree('target', message.nonce);
        this.advance('receive nonce');
        return sending(this.seal(writeMessage({ type: 'reveal', nonce: this.keyring.nonce() })));
      case 'sas-confirm':
        if (!this.keyring.matches('transcriptHash', message.transcript_hash)) {
          return this.abortWith('sas_mismatch');
        }
        this.advance('receive sas-confirm');
        if (this.#isApproved) this.advance('approve');
        return this.#transferIfAllowed();
      case 'payload':
        return this.state === 'Transferring' ? this.release(event) : this.#hold(event);
      case 'complete':
        return this.acceptComplete(message.success);
      default:
        return dropping('out_of_order');
    }
  }

  protected override forget(): void {
    super.forget();
    this.#heldPayload = undefined;
  }

  #hold(event: PairingEvent): Step {
    if (this.#heldPayload) return dropping('out_of_order');
    this.advance('receive payload');
    this.#heldPayload = event;
    return sending();
  }

  #transferIfAllowed(): Step {
    if (this.state !== 'Transferring') return sending();
    if (this.isSender) return sending(this.sealPayload());
    const held = this.#heldPayload;
    this.#heldPayload = undefined;
    return held ? this.release(held) : sending();
  }
}

function readUri({ uri, payload, requireCommit }: TargetOptions): PairingUri {
  const fields = parsePairingUri(uri);
  if (!isPubkey(hexToBytes(fields.sourcePubkey))) {
    throw new PairingUriError('bad_pubkey', 'The public key in the pairing URI is not valid.');
  }
  if ((fields.mode === 'recover') !== Boolean(payload)) {
    throw new PairingUriError(
      'wrong_direction',
      payload
        ? 'This pairing code offers a secret, and does not ask for one.'
        : 'This pairing code asks for a secret, and does not offer one.',
    );
  }
  if (requireCommit && !fields.commit) {
    throw new PairingUriError('commit_required', 'This pairing code asks for no commitment.');
  }
  return fields;
}
